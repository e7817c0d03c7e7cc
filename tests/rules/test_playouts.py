"""What must hold of every game in the table, whatever is played."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.play.kinds import KINDS
from games.rules.base import TIMEOUT, IllegalMove, replay

SECRETS = ["кучер", "ручка", "лодка", "актер", "бухта", "книга", "метла", "мышка"]
LONGEST_GAME = 300


def draw_setup(kind, rng):
    letters = "".join(rng.choices("абвгдеиклмно", k=25))
    return {"letters": letters} if kind == "slovoboy" else {"secret": rng.choice(SECRETS)}


def draw_move(rng):
    """Any game's move, legal or not."""
    return rng.choice(
        [
            {"pass": True},
            {"word": rng.choice(SECRETS)},
            *({"word": "".join(rng.sample("абвгдежзик", 5))} for _ in range(8)),
            *({"cells": rng.choices(range(25), k=rng.randrange(4))} for _ in range(40)),
        ]
    )


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60)
@given(rng=st.randoms(use_true_random=True))
def test_playouts_end_replay_and_keep_secrets(kind, rng):
    rules = KINDS[kind].rules
    setup, moves = draw_setup(kind, rng), []
    state = rules.start(setup)
    while (seat := rules.turn(state)) is not None:
        assert seat == len(moves) % rules.seats
        assert rules.outcome(state) is None
        assert rules.outcome(rules.resign(state, seat)).winner != seat or "secret" in setup
        for audience in [*range(rules.seats), None]:
            typed = moves[audience :: rules.seats] if audience is not None else []
            if "secret" in setup and {"word": setup["secret"]} not in typed:
                assert setup["secret"] not in json.dumps(
                    rules.view(state, audience), ensure_ascii=False
                )
        try:
            move = TIMEOUT if rng.random() < 0.005 else rules.read_move(draw_move(rng))
            state = rules.play(state, move, lambda word: not word.startswith("ж"))
        except IllegalMove:
            continue
        moves.append(move)
        assert len(moves) <= LONGEST_GAME

    assert rules.outcome(state).winner in (None, *range(rules.seats))
    assert replay(rules, setup, json.loads(json.dumps(moves))) == state
