"""Быки и коровы: find a noun in 14 guesses."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from games.rules.base import TIMEOUT, IllegalMove, IsWord, Json, Outcome, Reason
from games.rules.words import foreign_letters, normalise

LENGTH = 5
"""Of a dealt secret."""
SET_LENGTHS = range(4, 9)
"""Of a secret that a player sets. A guess is as long as the secret, and may repeat letters if the
secret does."""
MOST_GUESSES = 14


def score(secret: str, guess: str) -> tuple[int, int]:
    """Bulls are letters of the secret in their place. Each of its other letters makes a cow if the
    guess has one to spare."""
    bulls = sum(a == b for a, b in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(letter), guess.count(letter)) for letter in set(secret))
    return bulls, shared - bulls


def has_repeats(word: str) -> bool:
    return len(set(word)) < len(word)


def check_shape(word: str, length: int = LENGTH, *, repeats: bool = False) -> None:
    """Refuse a normalised word unless it is so many Russian letters, all different by default."""
    unusual = {} if length == LENGTH else {"wanted": length}
    if foreign := foreign_letters(word):
        raise IllegalMove("wrong_alphabet", letters=foreign)
    if len(word) != length:
        raise IllegalMove("wrong_length", length=len(word), **unusual)
    if has_repeats(word) and not repeats:
        repeated = [letter for letter in dict.fromkeys(word) if word.count(letter) > 1]
        raise IllegalMove("repeated_letter", letters=repeated, **unusual)


def check_set_shape(word: str) -> None:
    """Refuse a normalised word unless its letters let a player set it."""
    if len(word) not in SET_LENGTHS and not foreign_letters(word):
        raise IllegalMove("wrong_length", length=len(word), expected="set_length")
    check_shape(word, len(word), repeats=True)


def has_shape(word: str, length: int = LENGTH) -> bool:
    return len(word) == length == len(set(word)) and not foreign_letters(word)


def has_set_shape(word: str) -> bool:
    return len(word) in SET_LENGTHS and not foreign_letters(word)


class Guess(NamedTuple):
    seat: int
    word: str | None = None
    bulls: int | None = None
    cows: int | None = None

    @property
    def timed_out(self) -> bool:
        return self.word is None

    @property
    def is_right(self) -> bool:
        return self.word is not None and self.bulls == len(self.word)


@dataclass(frozen=True, slots=True)
class State:
    secret: str
    guesses: tuple[Guess, ...] = ()
    outcome: Outcome | None = None


class Bulls:
    """The solo game. It has no clock: its only timeout is the lapse that ends it."""

    version = 1
    seats = 1

    def start(self, setup: Mapping[str, Any]) -> State:
        return State(setup["secret"])

    def read_move(self, raw: object) -> Json:
        match raw:
            case {"word": str(word), **rest} if not rest:
                return {"word": normalise(word)}
        raise IllegalMove("bad_request", expected="word")

    def play(self, state: State, move: Json, is_word: IsWord) -> State:
        seat = len(state.guesses) % self.seats
        guess = Guess(seat) if move == TIMEOUT else _answer(state, seat, move["word"], is_word)
        guesses = (*state.guesses, guess)
        return State(state.secret, guesses, self._ending(guesses))

    def resign(self, state: State, seat: int) -> State:
        return replace(state, outcome=Outcome(None, Reason.RESIGN))

    def turn(self, state: State) -> int | None:
        return None if state.outcome else len(state.guesses) % self.seats

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, seat: int | None, *, sealed: bool = False) -> Json:
        shut_out = sealed and seat is None
        sees_all = not shut_out and (state.outcome is not None or self.seats == 1)
        return {
            "guesses": [
                {
                    "seat": guess.seat,
                    "word": guess.word if sees_all or guess.seat == seat else None,
                    "bulls": guess.bulls,
                    "cows": guess.cows,
                }
                for guess in state.guesses
            ],
            "secret": state.secret if state.outcome and not shut_out else None,
            **({} if len(state.secret) == LENGTH else {"length": len(state.secret)}),
            **({"repeats": True} if has_repeats(state.secret) else {}),
        }

    def words(self, view: Json) -> list[str]:
        shown = [*(guess["word"] for guess in view["guesses"]), view["secret"]]
        return [word for word in shown if word]

    def _ending(self, guesses: tuple[Guess, ...]) -> Outcome | None:
        if guesses[-1].is_right:
            return Outcome(0, Reason.SOLVED)
        if guesses[-1].timed_out:
            return Outcome(None, Reason.TIMEOUT)
        if len(guesses) == MOST_GUESSES:
            return Outcome(None, Reason.EXHAUSTED)
        return None


def _answer(state: State, seat: int, word: str, is_word: IsWord) -> Guess:
    check_shape(word, len(state.secret), repeats=has_repeats(state.secret))
    if any(guess.seat == seat and guess.word == word for guess in state.guesses):
        raise IllegalMove("already_played", word=word)
    # The secret wins even if it has left the dictionary since the game began.
    if word != state.secret and not is_word(word):
        raise IllegalMove("not_a_word", word=word)
    return Guess(seat, word, *score(state.secret, word))
