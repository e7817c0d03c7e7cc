"""Shapes that several routers share."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from games.play.kinds import KINDS
from games.play.models import Source, Uncounted
from games.play.terms import LONGEST_TURN
from games.rules.base import Reason


class Body(BaseModel):
    """A request is taken literally: "1" is no number, and a misspelt field is no default."""

    model_config = ConfigDict(strict=True, extra="forbid")


class TermsBody(Body):
    kind: str = Field(json_schema_extra={"enum": list(KINDS)})
    seat: int | None = Field(None, ge=0, le=1, description="The caller's; by lot if left out")
    board: str | None = Field(None, description="25 letters, row by row from the top left")
    turn_seconds: int | None = Field(None, ge=0, le=LONGEST_TURN, description="0 for no clock")
    wait: bool = Field(False, description="The clock waits for the players")


class RefusalDetail(BaseModel):
    code: str
    message: str


class Refused(BaseModel):
    error: RefusalDetail


def answers(success: dict[int, Any]) -> dict[Any, Any]:
    """A route's answers: these, or a refusal."""
    return {**success, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Refused}


class SeatedPlayer(BaseModel):
    name: str
    level: int | None


class SeatRating(BaseModel):
    rating: int
    provisional: bool
    change: int | None
    provisional_after: bool


class Outcome(BaseModel):
    winner: int | None
    reason: str = Field(json_schema_extra={"enum": list(map(str, Reason))})


class Rematch(BaseModel):
    offers: list[int]
    allowed: bool
    game: str | None


class Snapshot(BaseModel):
    id: str
    url: str
    kind: str
    version: int
    ply: int
    seat: int | None
    turn: int | None
    ms_left: int | None
    turn_seconds: int
    wait: bool
    waiting_for: list[int] = Field(description="The seats that have yet to open the game")
    paused: bool = Field(description="Against the computer: the clock isn't running")
    slow: bool
    rated: bool
    uncounted: str | None = Field(json_schema_extra={"enum": [*Uncounted.values, None]})
    assisted: bool
    played_on: bool = Field(description="It began from a turn of another game")
    source: str | None = Field(json_schema_extra={"enum": [*Source.values, None]})
    players: list[SeatedPlayer]
    opponent: str | None = Field(description="The computer's id in `/opponents`, in СловоБой")
    profiles: list[str | None]
    ratings: list[SeatRating | None]
    outcome: Outcome | None
    view: dict[str, Any]
    spellings: dict[str, str]
    rematch: Rematch
    reviewable: bool
    day: str | None
    setter: str | None
    started_at: str


class Snapshots(BaseModel):
    items: list[Snapshot]
    next: str | None
