import shutil
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.data.forecast import fit, targets
from benchmarks.quality.fairness import measure
from benchmarks.quality.opponents import JUDGES, Dictionary, Opponent
from games.engines.slovoboy import dealer
from games.engines.slovoboy.dealing.annealing import anneal, doubts
from games.engines.slovoboy.dealing.forecast import forecasts, survey
from games.engines.slovoboy.dealing.letters import Letters, decent
from games.engines.slovoboy.dealing.playouts import SIZES, play_out
from games.engines.slovoboy.player import LADDER
from games.engines.slovoboy.vocabulary import vocabulary_of
from games.rules.slovoboy import read_board
from tests.engines.slovoboy.support import only


def assert_opens_well(boards, lists):
    vocabulary = vocabulary_of(lists)
    for board in boards:
        assert read_board(board) == board == decent(board)
        for half in (board[:10], board[15:]):
            assert len(vocabulary.spelled_by(half, 3000)) >= 15, board
            assert len(vocabulary.spelled_by(half, LADDER[2].vocabulary)) >= 2, board


def assert_varied(boards):
    def images(board):
        mirrored = "".join(board[start : start + 5][::-1] for start in range(0, 25, 5))
        return board, board[::-1], mirrored, mirrored[::-1]

    assert max(Counter(min(images(board)) for board in boards).values()) == 1


def test_the_starter_boards_are_many_varied_and_open_well(lists):
    boards = dealer.starter_boards()
    assert len(boards) >= 600
    assert_varied(boards)
    assert_opens_well(boards, lists)


def test_the_starter_boards_are_even_for_players_that_the_dealer_does_not_know(lists):
    dictionary = Dictionary(lists.nouns[:2000])
    players = [Opponent(dictionary, judge) for judge in JUDGES.values()]
    means = np.array(measure(dealer.starter_boards()[:24], players, Random(1)))
    # Three standard errors wide. Six random boards in ten are one-sided.
    assert means.mean() == pytest.approx(0.5, abs=0.17)
    assert np.isin(means, (0, 1)).mean() < 0.35


def test_a_dealt_board_is_new_opens_well_and_plays_evenly(lists):
    boards = [dealer.deal(lists, Random(1001))]
    assert_varied(boards + dealer.starter_boards())
    assert_opens_well(boards, lists)
    for board in boards:
        assert abs(play_out(board, vocabulary_of(lists), 8, np.random.default_rng(0)).mean()) < 0.5


def test_a_burst_of_quick_boards_is_varied_and_opens_well(lists):
    rng = Random(1)
    boards = [dealer.deal_quickly(lists, rng) for _ in range(200)]
    assert_varied(boards + dealer.starter_boards())
    assert_opens_well(boards, lists)


def test_quick_boards_open_well_after_admins_ban_many_words(lists):
    banned = replace(lists, nouns=tuple(w for w in lists.nouns[:9000] if "р" not in w))
    assert_opens_well([dealer.deal_quickly(banned, Random(seed)) for seed in range(5)], banned)


def test_a_board_with_an_obscene_row_is_mirrored():
    assert decent("стрелебнолкотикмышкавагон") == "лертслонбекитокакшымногав"


def test_dealing_ends_even_if_no_board_can_open_well():
    assert len(dealer.deal_quickly(only("кот"), Random(0))) == 25
    assert len(dealer.deal(only("кот"), Random(0), rounds=3, steps=2)) == 25


def test_playouts_and_forecast_both_favour_the_only_seat_with_vowels(lists):
    vocabulary, board = vocabulary_of(lists), "бвгджзпфхцлндмвратоксеилп"
    for letters, sign in ((board, 1), (board[::-1], -1)):
        assert sign * play_out(letters, vocabulary, 2, np.random.default_rng(0)).mean() > 0.9
        assert sign * forecasts([letters], vocabulary).means.mean() > 0.5


@pytest.mark.parametrize("bias", [-0.4, 0, 0.4])
def test_the_search_lessens_doubt_and_ends_at_the_bias_asked_for(lists, bias):
    vocabulary, rng = vocabulary_of(lists), Random(1)
    letters = Letters(vocabulary, rng)
    path = list(anneal(letters.draw(), letters, vocabulary, rng, 60, bias))
    first, last = doubts([path[0], path[-1]], vocabulary, bias)
    assert last < first
    assert all(map(letters.suit, path))
    assert forecasts(path[-1:], vocabulary).means.mean() == pytest.approx(bias, abs=0.25)


def test_the_forecast_counts_words_as_a_plain_count_does(lists):
    vocabulary, board = vocabulary_of(lists), "каоортеенслмиввапрстуокад"
    words = [
        (rank, Counter(w)) for rank, w in enumerate(lists.nouns[:12000]) if w not in lists.rude
    ]
    # The second fight is seat 0's for row 3, with rows 2 to 4 open.
    playable = [(rank, word) for rank, word in words if word <= Counter(board[10:])]
    taken = [(rank, (word & Counter(board[15:20])).total()) for rank, word in playable]
    counts = [
        sum(rank < size and cells >= least for rank, cells in taken)
        for size in SIZES
        for least in range(1, 6)
    ]
    assert np.expm1(survey([board], vocabulary)[0][0, 15:30]) == pytest.approx(counts, abs=0.01)
    assert min(counts[:3]) > 0

    together = forecasts([board, board[::-1]], vocabulary)
    assert together.words.tolist() == [sum(word <= Counter(board) for _, word in words)] * 2
    assert together.means[1:] == pytest.approx(forecasts([board[::-1]], vocabulary).means, abs=1e-4)


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_forecast_can_be_fitted_to_games_of_the_plain_players(lists):
    vocabulary, dice = vocabulary_of(lists), np.random.default_rng(1)
    wanted = targets("бвгджзпфхцлндмвратоксеилп", vocabulary, Random(1), dice)
    assert wanted.tolist() == [1] * 16

    inputs = dice.normal(5, 2, (20_000, 3)).astype(np.float32)
    outputs = abs(inputs[:, :1] - 5) / 4 * wanted
    assert abs(fit(inputs, outputs, dice)(inputs) - outputs).mean() < 0.05
