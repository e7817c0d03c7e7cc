from functools import partial
from itertools import count
from random import Random
from statistics import median

import pytest

from benchmarks.quality.ladder import children
from benchmarks.quality.matches import both_seats, computer, points
from games.engines.common import in_class
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import LADDER, choose_move, first_words, think
from games.rules.base import Outcome, Reason
from games.rules.words import ALPHABET
from tests.engines.slovoboy.support import RULES, after, drawn, only, spelled


def move_in(state, level, lists, rng, steps=150):
    """Thinks for a number of steps instead of a time, to do the same on any machine."""
    seat, clock = RULES.turn(state), count()
    view = RULES.view(state, seat)
    return think(view, seat, LADDER[level], lists, rng, lambda: next(clock) > steps)


def play(letters, levels, lists, rng, turns=300):
    state, nouns = RULES.start({"letters": letters}), set(lists.nouns) - lists.rude
    while (seat := RULES.turn(state)) is not None and len(state.turns) < turns:
        state = RULES.play(state, move_in(state, levels[seat], lists, rng), nouns.__contains__)
    return state


@pytest.mark.parametrize("level", LADDER)
def test_a_level_plays_legal_words_of_its_own_vocabulary_to_the_end(lists, level):
    state = play(starter_boards()[list(LADDER).index(level)], (level, level), lists, Random(1))
    words = {turn.word for turn in state.turns} - {None}
    assert state.outcome
    assert words and words <= {*lists.nouns[: min(LADDER[level].vocabulary, 25000)], *first_words()}


def test_a_childs_words_are_short_common_and_all_that_level_1_knows(lists):
    assert first_words() <= {word for word in lists.common if len(word) <= 6}
    assert LADDER[1].vocabulary == 0


def test_a_child_mostly_beats_level_1_in_about_a_dozen_turns(lists):
    for child in children(lists).values():
        games = list(both_seats(child, computer(1, lists), starter_boards()[:15], Random(1)))
        assert sum(points(*game) for game in games) >= 20
        assert median(len(end.turns) for end, _ in games) <= 2 * 15


def test_in_a_class_even_the_strongest_keeps_to_the_common_list(lists):
    def words(choose):
        states = [RULES.start({"letters": board}) for board in starter_boards()[:6]]
        return {
            spelled(s, choose(RULES.view(s, 0), 0, "professor", lists, Random(0))) for s in states
        }

    assert words(partial(in_class, choose_move)) <= set(lists.common)
    assert words(choose_move) - set(lists.common)


@pytest.mark.parametrize("level", [3, 4, 5])
def test_a_level_beats_the_one_two_below(lists, level):
    rng, wins = Random(level), 0
    for index, board in enumerate(starter_boards()[:8]):
        seat = index % 2
        levels = (level - 2, level) if seat else (level, level - 2)
        wins += play(board, levels, lists, rng).outcome.winner == seat
    assert wins >= 6


@pytest.mark.parametrize(
    "letters", ["ъ" * 25, "ам" * 12 + "а", "актор" * 5, "оаеинтрсвлкмдпуяызбгчйхжь", ALPHABET[7:]]
)
def test_any_letters_get_legal_moves(lists, letters):
    assert len(play(letters, (5, 1), lists, Random(0), turns=8).turns) >= 3


def test_the_real_clock_ends_the_deepest_search(lists):
    state = RULES.start({"letters": "оаеинтрсвлкмдпуяызбгчйхжь"})
    move = choose_move(RULES.view(state, 0), 0, 5, lists, Random(0))
    assert spelled(state, move) in lists.nouns


BREACH = drawn(
    """ ъьяьъ
        ритор
        еитръ
        ъъъъъ
        ъъъъъ """,
    """ 11.11
        00000
        0000.
        .....
        00000 """,
)
LAST_CELLS = drawn(
    """ ъъъъъ
        ъяръъ
        тррие
        тоиъъ
        ъъъъъ """,
    """ .....
        .11..
        00000
        000..
        00000 """,
)


@pytest.mark.parametrize("level", [3, 4, 5])
@pytest.mark.parametrize(("state", "reason"), [(BREACH, Reason.BASE), (LAST_CELLS, Reason.WIPEOUT)])
def test_the_upper_levels_never_overlook_a_long_winning_word(state, reason, level):
    lists = only("тир", "рот", "территория")
    for seed in range(20):
        end = RULES.play(state, move_in(state, level, lists, Random(seed)), lambda _: True)
        assert end.outcome == Outcome(0, reason)


def test_level_2_mostly_overlooks_a_long_word():
    lists = only("тир", "территория")
    moves = [move_in(LAST_CELLS, 2, lists, Random(seed)) for seed in range(20)]
    assert [spelled(LAST_CELLS, move) for move in moves].count("тир") >= 15


@pytest.mark.parametrize("level", LADDER)
def test_no_level_passes_while_it_knows_a_useful_word(level):
    state = drawn("ъъъъъ ъъъъъ ъъъъъ молъъ окоъъ", "11111 ..... ..... ..... 00000")
    for seed in range(20):
        assert "cells" in move_in(state, level, only("молоко"), Random(seed))


@pytest.mark.parametrize("level", LADDER)
def test_it_passes_rather_than_play_a_rude_or_a_played_word(level):
    lists = only("тир", "территория", rude=["территория"])
    state = after(LAST_CELLS, "тир", None)
    assert move_in(state, level, lists, Random(0)) == {"pass": True}


def test_level_5_spends_the_word_that_the_opponent_could_have_played():
    state = drawn("котъъ ъъъъъ ъъъъъ котъъ ръъъъ", "11111 ..... ..... ..... 00000")
    assert spelled(state, move_in(state, 5, only("крот", "ток"), Random(0))) == "ток"
