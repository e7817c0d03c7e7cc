"""The shape that every game shares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, TypeVar

Json = dict[str, Any]
IsWord = Callable[[str], bool]

# Stored in place of a move when the clock took the turn. No player can send it.
TIMEOUT: Json = {"timeout": True}


class Reason(StrEnum):
    BASE = "base"
    WIPEOUT = "wipeout"
    SOLVED = "solved"
    EXHAUSTED = "exhausted"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    PASSES = "passes"
    LENGTH = "length"
    ABORTED = "aborted"
    # No rules give these two. They are for games that somebody else is waiting on.
    FORFEIT = "forfeit"
    ADJUDICATED = "adjudicated"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: Reason


class IllegalMove(Exception):
    """The rules refuse a move. `details` holds what a message needs to name the cause."""

    def __init__(self, code: str, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


State = TypeVar("State")


class Rules(Protocol[State]):
    version: int
    seats: int

    def start(self, setup: Mapping[str, Any]) -> State: ...

    def read_move(self, raw: object) -> Json:
        """The stored form of a move as a client sent it; `bad_request` if it has another shape."""

    def play(self, state: State, move: Json, is_word: IsWord) -> State:
        """The state after a move from `read_move`, or after TIMEOUT. Raises IllegalMove."""

    def resign(self, state: State, seat: int) -> State: ...

    def turn(self, state: State) -> int | None:
        """The seat to move, or None once the game is over."""

    def outcome(self, state: State) -> Outcome | None: ...

    def view(self, state: State, seat: int | None, *, sealed: bool = False) -> Json:
        """All that a seat, or a spectator (None), may know.

        A sealed game shares its secret with games that others are still playing, so spectators
        learn no word of it, even after it ends.
        """

    def words(self, view: Json) -> list[str]:
        """The words that a view shows."""


def replay(rules: Rules[State], setup: Mapping[str, Any], moves: Iterable[Json]) -> State:
    """Played moves stand whatever becomes of the dictionary, so it isn't asked again."""
    state = rules.start(setup)
    for move in moves:
        state = rules.play(state, move, _any_word)
    return state


def _any_word(word: str) -> bool:
    return True
