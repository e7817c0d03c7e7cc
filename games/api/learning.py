"""Opponents, hints, second tries at a finished game, and past days' words."""

from datetime import date
from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static
from ninja import Router
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.schemas import Body, answers
from games.core import limits
from games.play.bulls import daily
from games.play.kinds.opponents import SLOVOBOY
from games.play.learning import hints, ladder, second_tries
from games.rules.base import Json

router = Router(tags=["learning"])


class Opponent(BaseModel):
    id: str
    name: str
    rating: int
    level: int | None
    description: str
    portrait: str
    beaten: bool = Field(description="By the caller")


class Opponents(BaseModel):
    items: list[Opponent]
    next: str | None


class HintStep(Body):
    step: int = Field(ge=1, le=hints.STEPS)


class Hint(BaseModel, extra="allow"):
    text: str
    cells: list[int] = Field(description="In СловоБой, those to aim at")
    move: dict[str, Any] | None = Field(description="Null before step 3")
    ply: int = Field(description="The turn that it is for")


class OtherMove(Body):
    move: dict[str, Any]


class Judged(BaseModel, extra="allow"):
    seat: int
    word: str | None


class BestMoves(BaseModel):
    items: list[dict[str, Any]]
    spellings: dict[str, str]


class PastDay(BaseModel):
    day: str
    number: int
    state: str = Field(description="The caller's: new, playing, solved or lost")
    game: str | None


class PastDays(BaseModel):
    items: list[PastDay]
    next: str | None


def _asker(request: HttpRequest) -> str:
    user = caller(request)
    return str(user.pk) if user else limits.address(request)


@router.get("/opponents", response=answers({200: Opponents}), auth=ANYBODY)
def list_opponents(request: HttpRequest) -> Json:
    """СловоБой's opponents, the weakest first."""
    beaten = ladder.beaten_by(caller(request))
    items = [
        vars(each)
        | {"name": str(each.name), "description": str(each.description)}
        | {"portrait": static(each.portrait), "beaten": each in beaten}
        for each in SLOVOBOY
    ]
    return {"items": items, "next": None}


@router.post("/games/{game_id}/hint", response=answers({200: Hint}))
def hint(request: HttpRequest, game_id: str, body: HintStep) -> Json:
    """A hint for your turn, alone or against the computer. The game becomes assisted."""
    return hints.give(game_id, player(request), body.step)


@router.get("/games/{game_id}/turns/{ply}/best", response=answers({200: BestMoves}), auth=ANYBODY)
def list_best_moves(request: HttpRequest, game_id: str, ply: int) -> Json:
    """The best common words at a turn of a finished game. Turns count from 0."""
    return second_tries.best_moves(game_id, caller(request), _asker(request), ply)


@router.post("/games/{game_id}/turns/{ply}/tries", response=answers({200: Judged}), auth=ANYBODY)
def try_move(request: HttpRequest, game_id: str, ply: int, body: OtherMove) -> Json:
    """Judge another move at a turn of a finished game. Nothing changes."""
    return second_tries.try_move(game_id, caller(request), _asker(request), ply, body.move)


@router.get("/daily/past", response=answers({200: PastDays}), auth=ANYBODY)
def list_past_days(request: HttpRequest, before: date | None = None) -> Json:
    """Past days whose words can be played for practice, newest first. `next` is a `before`."""
    days, older = daily.past(caller(request), before)
    items = [day._asdict() | {"day": day.day.isoformat()} for day in days]
    return {"items": items, "next": older and older.isoformat()}
