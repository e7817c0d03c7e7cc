"""Shapes that several routers share."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from games.play.kinds import KINDS
from games.play.terms import LONGEST_TURN


class Body(BaseModel):
    """A request is taken literally: "1" is no number, and a misspelt field is no default."""

    model_config = ConfigDict(strict=True, extra="forbid")


class TermsBody(Body):
    kind: str = Field(json_schema_extra={"enum": list(KINDS)})
    seat: int | None = Field(None, ge=0, le=1, description="The caller's; by lot if left out")
    board: str | None = Field(None, description="25 letters, row by row from the top left")
    turn_seconds: int | None = Field(None, ge=0, le=LONGEST_TURN, description="0 for no clock")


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


class Outcome(BaseModel):
    winner: int | None
    reason: Literal[
        "base", "wipeout", "solved", "exhausted", "resign", "timeout", "passes", "length", "aborted"
    ]


class Rematch(BaseModel):
    offers: list[int]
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
    rated: bool
    players: list[SeatedPlayer]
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
