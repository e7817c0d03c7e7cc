"""Games that the computer plays out once, for any number of demo games to repeat."""

import json
from collections import Counter
from functools import partial
from random import Random
from typing import NamedTuple

from games.dictionary import lexicon
from games.play.kinds import Kind
from games.rules.base import Json, Outcome

# The lowest levels are quick, and play most like people.
LEVELS = {"slovoboy": (1, 2), "bulls": (2, 3, 4), "bulls-duel": (2, 3)}
SCRIPTS = {"slovoboy": 24, "bulls": 100, "bulls-duel": 100}


class Script(NamedTuple):
    """A whole game, with its setup and moves already in JSON."""

    kind: Kind
    setup: str
    moves: str
    turns: tuple[int, ...]
    outcome: Outcome


def play_out(kind: Kind, rng: Random, setup: Json | None = None) -> Script:
    words, rules = lexicon.current(), kind.rules
    is_word = partial(kind.is_word, words)
    levels = rng.choices(LEVELS[kind.name], k=rules.seats)
    setup = setup or kind.dealer.quickly(words.lists, rng)
    state, moves = rules.start(setup), []
    turns: Counter[int] = Counter()
    while (seat := rules.turn(state)) is not None:
        move = kind.choose_move(rules.view(state, seat), seat, levels[seat], words.lists, rng)
        state = rules.play(state, move, is_word)
        moves.append(move)
        turns[seat] += 1
    outcome = rules.outcome(state)
    assert outcome
    by_seat = tuple(turns[seat] for seat in range(rules.seats))
    return Script(kind, json.dumps(setup), json.dumps(moves), by_seat, outcome)


class Pool:
    """Plays a new game each time until it holds enough of that sort, and then repeats them."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.scripts: dict[tuple[str, str], list[Script]] = {}

    def take(self, kind: Kind, setup: Json | None = None) -> Script:
        played = self.scripts.setdefault((kind.name, str(setup)), [])
        if len(played) >= (6 if setup else SCRIPTS[kind.name]):
            return self.rng.choice(played)
        played.append(play_out(kind, self.rng, setup))
        return played[-1]
