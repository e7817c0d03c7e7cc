from typing import Any, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.schemas import Body, answers
from games.core import limits
from games.core.origins import origin_of
from games.engines.puzzles.base import Goal, Verdict
from games.puzzles import actions, choosing, queries
from games.puzzles.models import Puzzle as StoredPuzzle
from games.rules.base import Json

router = Router(tags=["puzzles"])

Move = dict[str, Any]


class Puzzle(BaseModel):
    id: str
    url: str
    goal: str = Field(json_schema_extra={"enum": list(map(str, Goal))})
    kind: str
    rating: int
    seat: int
    view: dict[str, Any]
    spellings: dict[str, str]
    tried: bool = Field(description="Whether the caller's first try is behind them")


class Try(Body):
    moves: list[Move] = Field(min_length=1, max_length=2, description="The caller's own, so far")


class PuzzleRating(BaseModel):
    rating: int
    provisional: bool
    change: int | None = Field(None, description="Null unless this was the first try")


class Judgement(BaseModel):
    verdict: str = Field(json_schema_extra={"enum": list(map(str, Verdict))})
    reply: Move | None
    solution: list[Move] | None
    line: list[Move] | None = Field(description="The solution, with the reply between its moves")
    misfits: list[dict[str, int]] | None = Field(description="The clues that the word doesn't fit")
    spellings: dict[str, str]
    player: PuzzleRating | None = Field(description="Null until the verdict is final")


class Record(BaseModel):
    rating: int
    provisional: bool
    tried: int
    solved: int
    history: list[int] = Field(description="The rating after each of the latest first tries")


def _shown(request: HttpRequest, puzzle: StoredPuzzle) -> Json:
    return queries.shown(puzzle, caller(request), origin_of(request))


def _asker(request: HttpRequest) -> object:
    user = caller(request)
    return user.pk if user else limits.address(request)


@router.get("/puzzles/next", response=answers({200: Puzzle}), auth=ANYBODY)
def next_puzzle(request: HttpRequest, goal: Goal | None = None) -> Json:
    """An untried puzzle near the caller's rating; the easiest, for a newcomer."""
    return _shown(request, choosing.next_for(caller(request), goal, _asker(request)))


@router.get("/puzzles/daily", response=answers({200: Puzzle}), auth=ANYBODY)
def daily_puzzle(request: HttpRequest, kind: Literal["slovoboy", "bulls"] = "slovoboy") -> Json:
    """Today's puzzle of a game, the same for everyone."""
    return _shown(request, choosing.of_the_day(kind, _asker(request)))


@router.get("/puzzles/{puzzle_id}", response=answers({200: Puzzle}), auth=ANYBODY)
def read_puzzle(request: HttpRequest, puzzle_id: str) -> Json:
    """A puzzle. 404 once the dictionary has spoilt it."""
    return _shown(request, choosing.by_id(puzzle_id, _asker(request)))


@router.post("/puzzles/{puzzle_id}/tries", response=answers({200: Judgement}))
def try_puzzle(request: HttpRequest, puzzle_id: str, body: Try) -> Json:
    """Judge the moves. Only a player's first final verdict moves their rating."""
    return actions.try_moves(puzzle_id, player(request), body.moves)


@router.post("/puzzles/{puzzle_id}/resign", response=answers({200: Judgement}))
def give_up(request: HttpRequest, puzzle_id: str) -> Json:
    """See the solution. It counts as a failed try."""
    return actions.try_moves(puzzle_id, player(request), [])


@router.get("/me/puzzles", response=answers({200: Record}))
def my_puzzles(request: HttpRequest) -> Json:
    """The caller's puzzle rating."""
    record = queries.record_of(player(request))
    return {
        "rating": round(record.skill.rating),
        "provisional": record.skill.provisional,
        "tried": record.tried,
        "solved": record.solved,
        "history": [round(attempt.after) for attempt in record.latest],
    }
