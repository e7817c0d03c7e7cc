"""Быки и коровы for two: both hunt one secret in turns, seeing only each other's counts."""

from dataclasses import replace

from games.rules import endings
from games.rules.base import Outcome, Reason
from games.rules.bulls import MOST_GUESSES, Bulls, Guess, State


class Duel(Bulls):
    seats = 2

    def resign(self, state: State, seat: int) -> State:
        if _finders(state.guesses):
            # Only seat 0 can have found it in a running game, and the game goes to the finder.
            outcome = Outcome(0, Reason.RESIGN if seat == 1 else Reason.SOLVED)
        else:
            outcome = endings.by_resignation(state.guesses, seat)
        return replace(state, outcome=outcome)

    def _ending(self, guesses: tuple[Guess, ...]) -> Outcome | None:
        finders = _finders(guesses)
        by_clock = endings.by_clock(guesses)
        if by_clock and not (finders and by_clock == endings.ABORTED):
            return by_clock
        if len(guesses) % 2:
            return None  # Seat 1 always has its turn of the round.
        if finders:
            return Outcome(finders[0] if len(finders) == 1 else None, Reason.SOLVED)
        if len(guesses) == 2 * MOST_GUESSES:
            return Outcome(None, Reason.EXHAUSTED)
        return None


def _finders(guesses: tuple[Guess, ...]) -> list[int]:
    return [guess.seat for guess in guesses if guess.is_right]
