from typing import Literal

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.schemas import Body, answers
from games.core import limits
from games.dictionary import actions as dictionary
from games.dictionary import lexicon, meanings, reasons
from games.play.bulls import daily, solver
from games.rules.base import Json
from games.rules.bulls import LENGTH, MOST_GUESSES
from games.rules.words import normalise

router = Router(tags=["words"])


class Word(BaseModel):
    word: str
    noun: bool
    guess: bool
    can_guess: bool = Field(description="The same, for a set word of any length")
    reason: str | None
    spelling: str
    meaning: str | None = Field(description="In Russian, in one line. Every dealt secret has one")
    meaning_by_model: bool = Field(description="Whether a language model wrote the meaning")


class Report(Body):
    list: Literal["nouns", "guesses"] = "nouns"
    verdict: Literal["good", "bad"]


class Daily(BaseModel):
    day: str
    number: int
    ms_until_next: int
    game: str | None
    state: Literal["new", "playing", "solved", "lost"]
    streak: int
    best_streak: int
    spread: dict[str, int] | None


class Counts(Body):
    bulls: int = Field(ge=0, le=LENGTH)
    cows: int = Field(ge=0, le=LENGTH)


class Answers(Body):
    answers: list[Counts] = Field([], max_length=MOST_GUESSES)
    word: str | None = None


class RightAnswer(BaseModel):
    index: int
    bulls: int
    cows: int


class Guessing(BaseModel):
    guesses: list[str]
    state: Literal["guessing", "solved", "contradiction"]
    left: int
    spellings: dict[str, str]
    wrong_answers: list[RightAnswer] | None
    known: bool | None


@router.post("/words/{word}/reports", response=answers({204: None}))
def report_word(request: HttpRequest, word: str, body: Report) -> Status:
    """Tell the dictionary's editors that a refused word is good, or an accepted one bad."""
    limits.check_rate("reports", limits.address(request))
    dictionary.report_word(player(request), word, body.list, body.verdict)
    return Status(204, None)


@router.get("/words/{path:word}", response=answers({200: Word}), auth=ANYBODY)
def read_word(request: HttpRequest, word: str) -> Json:
    """Whether a word can be played, why it is no noun if it isn't, and what it means."""
    word, words = normalise(word), lexicon.current()
    meaning = meanings.of(word)
    return {
        "word": word,
        "noun": words.is_noun(word),
        "guess": words.is_guess(word),
        "can_guess": words.can_guess(word),
        "reason": reasons.why_not_noun(words, word),
        "spelling": words.spelling(word),
        "meaning": meaning.text,
        "meaning_by_model": meaning.by_model,
    }


@router.get("/daily", response=answers({200: Daily}), auth=ANYBODY)
def read_daily(request: HttpRequest) -> Json:
    """The caller's standing with the word of the day. Only a solver gets `spread`."""
    return daily.status(caller(request))


@router.post("/solver", response=answers({200: Guessing}), auth=ANYBODY)
def guess_my_word(request: HttpRequest, body: Answers) -> Json:
    """The computer guesses your word: send your answers to its guesses so far.

    Add `word` to learn which answers were wrong.
    """
    asker = limits.address(request)
    limits.check_rate("solver", asker)
    return solver.progress([(given.bulls, given.cows) for given in body.answers], body.word, asker)
