from random import Random

import pytest

from games.engines.slovoboy.board_words import BoardWords, cells_of
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.evaluation import Evaluation
from games.engines.slovoboy.player import choose_move
from games.engines.slovoboy.search import WIN, Position, Search
from games.rules.slovoboy import BASES, capture, mask_of
from tests.engines.slovoboy.support import RULES, drawn, only


def search(state, lists, depth, out_of_time=lambda: False):
    lexicon = BoardWords(state.letters, lists)
    captures = lexicon.captures(state.owned[0], lexicon.everything)
    engine = Search(lexicon, lexicon.everything, out_of_time)
    return engine.deepen(Position(0, *state.owned), captures, depth)


def minimax(lexicon, evaluation, seat, mine, theirs, words, depth, ply=0):
    if theirs & BASES[seat] or not mine:
        return ply - 1 - WIN
    if depth == 0:
        return evaluation.score(seat, mine, theirs)
    scores = []
    for taken, takers in lexicon.captures(mine, words) or [(0, 0)]:
        now_mine, now_theirs = capture(mine, theirs, taken)
        left = words ^ (takers & -takers)
        line = (1 - seat, now_theirs, now_mine, left, depth - 1, ply + 1)
        scores.append(-minimax(lexicon, evaluation, *line))
    return max(scores)


@pytest.mark.parametrize("seed", range(6))
def test_pruning_keeps_the_minimax_score(lists, seed, monkeypatch):
    monkeypatch.setattr("games.engines.slovoboy.search._WIDTH", 1000)
    state, rng = RULES.start({"letters": starter_boards()[seed]}), Random(seed)
    for ply in range(6):
        move = choose_move(RULES.view(state, None), ply % 2, 1, lists, rng)
        state = RULES.play(state, move, lambda _: True)
    lexicon = BoardWords(state.letters, lists, 1500)
    words = lexicon.everything
    captures = lexicon.captures(state.owned[0], words)

    choice = Search(lexicon, words).deepen(Position(0, *state.owned), captures, 3)

    expected = minimax(lexicon, Evaluation(lexicon, words), 0, *state.owned, words, 3)
    assert choice.score == pytest.approx(expected)


SIEGE = drawn(
    """ яъкъъ
        ъъоъъ
        ъътъъ
        ъъъъъ
        ъъъъъ """,
    """ 111..
        ..0..
        ..0..
        .....
        00000 """,
)


def test_a_base_cell_takes_two_words_because_each_is_used_up_along_the_line():
    assert search(SIEGE, only("кот"), 5).score < WIN / 2
    assert search(SIEGE, only("кот", "ток"), 5).score == WIN - 2


def test_the_defenders_words_are_used_up_too():
    assert search(SIEGE, only("кот", "ток", "як"), 7).score < WIN / 2
    assert search(SIEGE, only("кот", "ток", "кто", "як"), 7).score == WIN - 4


def test_a_search_with_no_time_still_gives_the_best_immediate_capture(lists):
    state = RULES.start({"letters": starter_boards()[0]})
    assert search(state, lists, 30, lambda: True) == search(state, lists, 1)


def test_the_evaluation_treats_the_seats_alike(lists):
    def turned(mask):
        return mask_of(24 - cell for cell in cells_of(mask))

    letters, mine, theirs = starter_boards()[0], BASES[0] | 0b110 << 15 | 1 << 12, 0b1011101
    scores = [
        Evaluation(lexicon := BoardWords(board, lists), lexicon.everything).score(*position)
        for board, position in (
            (letters, (0, mine, theirs)),
            (letters[::-1], (1, turned(mine), turned(theirs))),
        )
    ]
    assert scores[0] == pytest.approx(scores[1])
