"""The device's scripts, run in Deno, and seeded games to hold their rules to Python's."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from games.rules.base import IllegalMove
from games.rules.bulls import Bulls
from games.rules.slovoboy import CELLS, Slovoboy, available
from games.rules.words import ALPHABET

BRIDGE = Path(__file__).parent.parent / "js" / "local_bridge.js"
RULES = {"slovoboy": Slovoboy(), "bulls": Bulls()}


@contextmanager
def device():
    """Gives a function that calls one of the bridge's, by name."""
    command = [Path(sys.executable).with_name("deno"), "run", "--quiet", BRIDGE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:

        def call(*request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call


def generated_game(rng):
    """A kind, a setup, a whole game's attempts, and what Python makes of each."""
    kind = rng.choice(list(RULES))
    rules, letters = RULES[kind], rng.sample(ALPHABET, rng.choice((3, 9, 32)))
    if kind == "slovoboy":
        setup = {"letters": "".join(rng.choices(letters, k=CELLS))}
    else:
        setup = {"secret": _letters(rng, letters, rng.choice((4, 5, 5, 5, 6, 7, 8)))}
    is_timid = rng.random() < 0.03  # Or no game would reach its last turn.
    state, attempts, results = rules.start(setup), [], []
    while (seat := rules.turn(state)) is not None:
        if rng.random() < (0 if is_timid and kind == "slovoboy" else 0.01):
            attempts.append({"resigns": rng.randrange(rules.seats)})
            state = rules.resign(state, attempts[-1]["resigns"])
        else:
            is_word = rng.random() < 0.9
            if kind == "slovoboy":
                move = _board_move(rng, state, seat, is_timid)
            else:
                move = _guess(rng, state, letters)
            attempts.append({"move": move, "is_word": is_word})
            try:
                state = rules.play(state, rules.read_move(move), lambda _, answer=is_word: answer)
            except IllegalMove as refusal:
                results.append({"code": refusal.code, "details": refusal.details})
                continue
        outcome = state.outcome and {"winner": state.outcome.winner, "reason": state.outcome.reason}
        results.append({"view": rules.view(state, 0), "outcome": outcome})
    return kind, setup, attempts, results


def _board_move(rng, state, seat, is_timid):
    if rng.random() < (0.01 if is_timid else 0.12):
        return {"pass": True}
    if rng.random() < 0.15:
        played = [list(turn.cells) for turn in state.turns[seat::2]]
        return {"cells": rng.choice([*played, rng.choices(range(CELLS), k=rng.randrange(4))])}
    reach = state.owned[seat] if is_timid else available(state.owned[seat])
    cells = [cell for cell in range(CELLS) if reach >> cell & 1]
    return {"cells": rng.sample(cells, min(len(cells), rng.choice((1, 2, 3, 4, 5, 7, 20))))}


def _guess(rng, state, letters):
    size, luck = len(state.secret), rng.random()
    word = _letters(rng, letters, size + rng.choice((-1, 1, *[0] * 12)))
    if luck < 0.04:
        word = state.secret
    elif luck < 0.1 and state.guesses:
        word = rng.choice(state.guesses).word
    elif luck < 0.15:
        word = rng.choice("q7- 🙂").join((word[:2], word[3:]))
    typed = (word, word.upper(), f" {word}\n", word.replace("е", "ё"), f"{word}\u0301")
    return {"word": rng.choice(typed)}


def _letters(rng, letters, size):
    are_different = size <= len(letters) and rng.random() < 0.75
    return "".join(rng.sample(letters, size) if are_different else rng.choices(letters, k=size))
