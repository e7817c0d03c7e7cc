from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.models import User
from games.api.callers import ANYBODY, caller, player
from games.api.schemas import Outcome, SeatedPlayer, answers
from games.clubs.naming import Names
from games.core.origins import origin_of
from games.play.kinds import KINDS
from games.puzzles.queries import record_of
from games.records import export, history, queries
from games.records.forms import FilterForm
from games.records.progress import Step, progress_of
from games.rules.base import Json

router = Router(tags=["players"])


class PlayerRating(BaseModel):
    rating: float
    deviation: float
    provisional: bool
    games: int


class Player(BaseModel):
    name: str
    guest: bool
    bot: bool
    ratings: dict[str, PlayerRating]


class Figure(BaseModel):
    value: float
    at: datetime


class BestWord(BaseModel):
    word: str
    cells: int
    game: str


class PuzzleTotals(BaseModel):
    rating: int | None
    tried: int
    solved: int


class PlayerProgress(BaseModel):
    beaten: list[str] = Field(description="Ids from `/opponents`, the weakest first")
    skill: list[Figure] = Field(description="Against those opponents, after each recent game")
    guesses: list[Figure] = Field(description="The mean of ten solo games, after each recent one")
    best_words: list[BestWord]
    puzzles: PuzzleTotals


class PlayedGame(BaseModel):
    id: str
    url: str
    kind: str
    day: str | None
    started_at: str
    ended_at: str | None
    turn_seconds: int
    rated: bool
    players: list[SeatedPlayer]
    seat: int = Field(description="This player's, as are `result` and the ratings")
    outcome: Outcome | None
    result: Literal["win", "draw", "loss", "aborted"] | None
    rating: int | None
    rating_change: int | None
    ply: int
    view: dict[str, Any] = Field(description="As in the caller's snapshot")


class History(BaseModel):
    items: list[PlayedGame]
    next: str | None


class HistoryFilter(BaseModel):
    kind: str | None = Field(
        None, json_schema_extra={"enum": [*KINDS, history.DAILY, history.WORDS_SET]}
    )
    result: Literal["win", "draw", "loss"] | None = None
    rated: Literal["true", "false"] | None = None
    opponent: str | None = Field(None, description="A player's name")
    before: int | None = Field(None, ge=1, description="As given in `next`")


@router.get("/players/{name}", response=answers({200: Player}), auth=ANYBODY)
def read_player(request: HttpRequest, name: str) -> Json:
    """A player's ratings. A kind that they haven't played shows the starting values."""
    user = queries.player_named(name)
    ratings = {
        kind: {
            "rating": round(skill.rating, 2),
            "deviation": round(skill.deviation, 2),
            "provisional": skill.provisional,
            "games": games,
        }
        for kind, (skill, games) in queries.ratings(user).items()
    }
    return {"name": user.name, "guest": user.is_guest, "bot": user.is_bot, "ratings": ratings}


@router.get("/players/{name}/progress", response=answers({200: PlayerProgress}), auth=ANYBODY)
def read_progress(request: HttpRequest, name: str) -> Json:
    """How a player fares alone and against the computer. Practice doesn't count."""
    return _progress(queries.player_named(name), caller(request))


@router.get("/me/progress", response=answers({200: PlayerProgress}))
def read_own_progress(request: HttpRequest) -> Json:
    """The same for the caller. A pupil has no name to find it under."""
    return _progress(player(request), player(request))


def _progress(subject: User, reader: User | None) -> Json:
    progress, puzzles = progress_of(subject, reader), record_of(subject)
    rating = round(puzzles.skill.rating) if puzzles.tried else None
    return {
        "beaten": [each.id for each in progress.beaten],
        "skill": _figures(progress.skill),
        "guesses": _figures(progress.guesses),
        "best_words": [each._asdict() for each in progress.best_words],
        "puzzles": {"rating": rating, "tried": puzzles.tried, "solved": puzzles.solved},
    }


def _figures(steps: list[Step]) -> list[Json]:
    return [{"value": round(step.after, 1), "at": step.at} for step in steps]


@router.get("/players/{name}/games", response=answers({200: History}), auth=ANYBODY)
def read_history(request: HttpRequest, name: str, wanted: Query[HistoryFilter]) -> Json:
    """A player's games, newest first. A private game is listed only to those who took part."""
    return _history(request, queries.player_named(name), wanted)


@router.get("/me/history", response=answers({200: History}))
def read_own_history(request: HttpRequest, wanted: Query[HistoryFilter]) -> Json:
    """The caller's games, newest first. A pupil has no name to find them under."""
    return _history(request, player(request), wanted)


def _history(request: HttpRequest, subject: User, wanted: HistoryFilter) -> Json:
    reader = caller(request)
    form = FilterForm(wanted.model_dump(exclude_none=True))
    page = history.page(subject, reader, form.as_filter())
    names = Names.read_by(reader)
    query = request.GET.copy()
    query["before"] = str(page.next_before)
    return {
        "items": [export.record(played, names, origin_of(request)) for played in page.games],
        "next": request.build_absolute_uri(f"?{query.urlencode()}") if page.next_before else None,
    }
