"""The endings that all two-player games share. Seat 0 moves first and turns alternate."""

from collections.abc import Sequence
from typing import Protocol

from games.rules.base import Outcome, Reason

ABORTED = Outcome(None, Reason.ABORTED)


class Turn(Protocol):
    @property
    def timed_out(self) -> bool: ...


def by_clock(turns: Sequence[Turn]) -> Outcome | None:
    """How the last of these turns ends the game by timing out, if it does."""
    if not turns[-1].timed_out:
        return None
    if len(turns) <= 2:
        return ABORTED
    if turns[-3].timed_out:
        return Outcome(len(turns) % 2, Reason.TIMEOUT)
    return None


def by_resignation(turns: Sequence[Turn], seat: int) -> Outcome:
    return ABORTED if len(turns) < 2 else Outcome(1 - seat, Reason.RESIGN)
