from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from games.engines.bulls.player import choose_move
from games.engines.bulls.solver import candidates
from games.rules.base import TIMEOUT, Reason
from games.rules.bulls import score
from games.rules.duel import Duel

RULES = Duel()


def duel(secret, level, lists, rng, allowed):
    """The rules refuse a repeated guess, and any word that is not allowed."""
    state = RULES.start({"secret": secret})
    while (seat := RULES.turn(state)) is not None:
        move = choose_move(RULES.view(state, seat), seat, level, lists, rng)
        state = RULES.play(state, move, allowed.__contains__)
    return state


def test_each_level_needs_fewer_guesses_and_uses_only_common_words(lists):
    rng, means = Random(1), []
    for level in range(1, 6):
        allowed = {*lists.secrets, *(lists.common if level == 5 else ())}
        games = [duel(secret, level, lists, rng, allowed) for secret in lists.secrets[:60]]
        means.append(fmean(len(game.guesses) for game in games))
    assert means == sorted(means, reverse=True)


@pytest.mark.parametrize("level", range(1, 6))
def test_it_plays_on_when_the_secret_has_left_every_list(lists, level):
    names = ("nouns", "guesses", "secrets")
    gone = replace(lists, **{n: tuple(w for w in getattr(lists, n) if w != "кучер") for n in names})
    state = duel("кучер", level, gone, Random(level), set(gone.guesses) - gone.rude)
    assert state.outcome.reason == Reason.EXHAUSTED


def test_hidden_words_and_timeouts_are_no_clues(lists):
    state = RULES.start({"secret": "кучер"})
    for move in ({"word": "место"}, {"word": "ручка"}, TIMEOUT, TIMEOUT, {"word": "весна"}):
        state = RULES.play(state, move, bool)
    alone = {"guesses": [{"seat": 1, "word": "ручка", "bulls": 2, "cows": 2}], "secret": None}
    moves = [choose_move(view, 1, 5, lists, Random(0)) for view in (RULES.view(state, 1), alone)]
    assert moves[0] == moves[1]


def test_level_5_tries_a_possible_secret_once_the_opponent_has_found_it(lists):
    for secret in lists.secrets[:20]:
        state = RULES.start({"secret": secret})
        for word in ("столы", "стены", secret):
            state = RULES.play(state, {"word": word}, bool)
        word = choose_move(RULES.view(state, 1), 1, 5, lists, Random(0))["word"]
        assert word in candidates([("стены", *score(secret, "стены"))], lists)
