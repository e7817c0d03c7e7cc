from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from games.engines.slovoboy import review as reviewing
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.moments import EVEN, key_moments, why_lost
from games.engines.slovoboy.player import LADDER, think
from games.rules.base import Outcome, Reason
from tests.engines.slovoboy.support import RULES, after
from tests.engines.slovoboy.test_review import START, WORDS

PAIRS = [(1, "professor"), (4, 1), (2, 3), ("librarian", 4), (1, 1), (3, "crossworder")]


def simulated(seed, lists):
    """The states of a game, which no clock has a part in."""
    rng, levels = Random(seed), PAIRS[seed % len(PAIRS)]
    states = [RULES.start({"letters": rng.choice(starter_boards())})]
    while (seat := RULES.turn(states[-1])) is not None:
        view = RULES.view(states[-1], seat)
        move = think(view, seat, LADDER[levels[seat]], lists, rng, lambda: False)
        states.append(RULES.play(states[-1], move, bool))
    return states


def check_explained(states, entries, lists):
    """Every figure is counted again from the game's own states."""
    view, outcome = RULES.view(states[-1], None), states[-1].outcome
    loser = 1 - outcome.winner
    slide, *contrasts = why_lost(view, entries, outcome, set(lists.common))
    leads = [entry["advantage"] * (-1) ** loser for entry in entries]
    assert max(leads[slide["ply"] :]) < -EVEN <= [0, *leads][slide["ply"]]

    def changed(ply):
        (a, b), (c, d) = states[ply].owned, states[ply + 1].owned
        return (a ^ c | b ^ d).bit_count()

    for reason in contrasts:
        assert reason["loser"] != reason["winner"]
        for side, seat in (("loser", loser), ("winner", 1 - loser)):
            plies = range(seat, len(entries), 2)
            words = [word for ply in plies if (word := entries[ply]["word"])]
            assert (
                reason[side]
                == {
                    "passes": len(plies) - len(words),
                    "cells": round(fmean(map(changed, plies)), 1),
                    "rare": len(set(words) - set(lists.common)),
                }[reason["code"]]
            )

    for reader in (0, 1, None):
        moments = key_moments(view, entries, outcome.winner, reader)
        assert len({moment["ply"] for moment in moments}) == len(moments) in (2, 3)
        for moment in moments:
            if better := moment["better"]:
                assert moment["seat"] in (loser, reader)
                RULES.play(states[moment["ply"]], {"cells": better["cells"]}, bool)
            else:
                assert (moment["seat"], moment["cells"]) == (1 - loser, changed(moment["ply"]))


@pytest.mark.parametrize("seed", range(12))
def test_a_game_lost_on_the_board_has_true_reasons_and_key_moments(lists, monkeypatch, seed):
    monkeypatch.setattr(reviewing, "SECONDS", 600)
    monkeypatch.setattr(reviewing, "DEPTHS", (2,))
    few = replace(lists, nouns=lists.nouns[:7000])
    states = simulated(seed, few)
    entries = reviewing.review(RULES.view(states[-1], None), few)["moves"]

    check_explained(states, entries, few)
    check_explained(states, [each | {"verdict": None, "better": None} for each in entries], few)


def marked(*advantages):
    """A game in which every turn is a blunder."""
    return [
        {"seat": ply % 2, "word": word, "advantage": advantage, "verdict": "blunder"}
        | {"better": {"word": f"better {ply}", "common": True}}
        for ply, (word, advantage) in enumerate(zip(WORDS, advantages, strict=True))
    ]


def test_of_many_marks_a_loss_that_lasted_comes_before_a_larger_one_that_did_not():
    view = RULES.view(after(START, *WORDS), None)
    entries = marked(0, 0.5, -0.1, 0.3, 0.3, 0.7, 0.7, 0.99, 1)
    assert [moment["ply"] for moment in key_moments(view, entries, 0, 1)] == [3, 5, 7]
    assert [moment["ply"] for moment in key_moments(view, entries, 0, 0)] == [2, 3, 5]


def test_giving_up_an_even_game_is_not_explained_by_the_board():
    view = RULES.view(after(START, *WORDS), None)
    assert why_lost(view, marked(*[0.1] * 9), Outcome(0, Reason.RESIGN), WORDS) == []
    assert why_lost(view, marked(*[0.5] * 9), Outcome(0, Reason.RESIGN), WORDS)
