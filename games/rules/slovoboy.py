"""СловоБой: capture a 5×5 board with nouns.

Cells are numbered 0–24, row by row from the top left. A set of cells is a bit mask.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from games.rules import endings
from games.rules.base import TIMEOUT, IllegalMove, IsWord, Json, Outcome, Reason
from games.rules.words import foreign_letters, normalise

SIDE = 5
CELLS = SIDE * SIDE
BOARD = (1 << CELLS) - 1
BASES = (0b11111 << 20, 0b11111)
SHORTEST_WORD = 2
WORDLESS_TURNS_TO_DRAW = 4
LAST_TURN = 300

_LEFT_EDGE = 0b00001_00001_00001_00001_00001
_RIGHT_EDGE = _LEFT_EDGE << 4


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def available(owned: int) -> int:
    """The cells open to whoever owns these: they and all that touch them, diagonals included."""
    row = owned | (owned & ~_RIGHT_EDGE) << 1 | (owned & ~_LEFT_EDGE) >> 1
    return (row | row << SIDE | row >> SIDE) & BOARD


def capture(mine: int, theirs: int, used: int) -> tuple[int, int]:
    """Neutral cells in a word become the mover's, and the opponent's become neutral."""
    return mine | (used & ~theirs), theirs & ~used


def read_board(text: str) -> str:
    letters = normalise(text)
    if len(letters) != CELLS or foreign_letters(letters):
        raise IllegalMove("bad_request", expected="board")
    return letters


class Turn(NamedTuple):
    seat: int
    word: str | None = None
    cells: tuple[int, ...] = ()
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class State:
    letters: str
    owned: tuple[int, int] = BASES
    turns: tuple[Turn, ...] = ()
    outcome: Outcome | None = None


class Slovoboy:
    version = 1
    seats = 2

    def start(self, setup: Mapping[str, Any]) -> State:
        return State(setup["letters"])

    def read_move(self, raw: object) -> Json:
        match raw:
            case {"pass": True, **rest} if not rest:
                return {"pass": True}
            case {"cells": list(cells), **rest} if not rest and all(map(_is_cell, cells)):
                return {"cells": cells}
        raise IllegalMove("bad_request", expected="cells")

    def play(self, state: State, move: Json, is_word: IsWord) -> State:
        seat = len(state.turns) % 2
        owned = state.owned
        if "cells" in move:
            cells = tuple(move["cells"])
            used = mask_of(cells)
            turn = Turn(seat, _spell(state, seat, cells, used, is_word), cells)
            mine, theirs = capture(owned[seat], owned[1 - seat], used)
            owned = (theirs, mine) if seat else (mine, theirs)
        else:
            turn = Turn(seat, timed_out=move == TIMEOUT)
        turns = (*state.turns, turn)
        return State(state.letters, owned, turns, _ending(owned, turns))

    def resign(self, state: State, seat: int) -> State:
        return replace(state, outcome=endings.by_resignation(state.turns, seat))

    def turn(self, state: State) -> int | None:
        return None if state.outcome else len(state.turns) % 2

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, seat: int | None, *, sealed: bool = False) -> Json:
        first, second = state.owned
        return {
            "letters": state.letters,
            "owners": "".join(
                "0" if first >> cell & 1 else "1" if second >> cell & 1 else "."
                for cell in range(CELLS)
            ),
            "moves": [
                {"seat": turn.seat, "word": turn.word, "cells": list(turn.cells)}
                for turn in state.turns
            ],
            "timeouts": [ply for ply, turn in enumerate(state.turns) if turn.timed_out],
        }

    def words(self, view: Json) -> list[str]:
        return [move["word"] for move in view["moves"] if move["word"]]


def leader(view: Json) -> int | None:
    """The seat that holds more cells."""
    first, second = view["owners"].count("0"), view["owners"].count("1")
    return None if first == second else int(second > first)


def _is_cell(value: object) -> bool:
    return type(value) is int and 0 <= value < CELLS


def _spell(state: State, seat: int, cells: tuple[int, ...], used: int, is_word: IsWord) -> str:
    if used.bit_count() < len(cells):
        raise IllegalMove("repeated_cell")
    if locked := used & ~available(state.owned[seat]):
        raise IllegalMove(
            "locked_cell", letters=[state.letters[c] for c in cells if locked >> c & 1]
        )
    if len(cells) < SHORTEST_WORD:
        raise IllegalMove("too_short")
    word = "".join([state.letters[cell] for cell in cells])
    if word in [turn.word for turn in state.turns]:
        raise IllegalMove("already_played", word=word)
    if not is_word(word):
        raise IllegalMove("not_a_word", word=word)
    return word


def _ending(owned: tuple[int, int], turns: tuple[Turn, ...]) -> Outcome | None:
    last = turns[-1]
    if owned[last.seat] & BASES[1 - last.seat]:
        return Outcome(last.seat, Reason.BASE)
    if not owned[1 - last.seat]:
        return Outcome(last.seat, Reason.WIPEOUT)
    if last.word is None:
        if outcome := endings.by_clock(turns):
            return outcome
        recent = turns[-WORDLESS_TURNS_TO_DRAW:]
        if sum(turn.word is None for turn in recent) == WORDLESS_TURNS_TO_DRAW:
            return Outcome(None, Reason.PASSES)
    if len(turns) == LAST_TURN:
        return Outcome(None, Reason.LENGTH)
    return None
