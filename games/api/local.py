from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import Field

from games.api.callers import player
from games.api.games import snapshot_for
from games.api.schemas import Body, Snapshot, answers
from games.core.refusals import unauthenticated
from games.local import actions
from games.play import starting
from games.play.terms import read_kind
from games.rules.slovoboy import LAST_TURN

router = Router(tags=["games"])


class LocalGame(Body):
    kind: str = Field(json_schema_extra={"enum": ["slovoboy", "bulls"]})
    setup: dict[str, Any] = Field(description="`{letters}` or `{secret}`")
    moves: list[Any] = Field(max_length=2 * LAST_TURN)
    level: int | None = Field(None, ge=1, le=5, description="The computer's, in the second seat")
    opponent: str | None = Field(None, description="In place of `level`: an id from `/opponents`")
    resigned: int | None = Field(None, ge=0, le=1, description="The seat that gave up")
    mark: str | None = Field(None, description="A page's check that its player is still signed in")


@router.put("/local-games/{uuid}", response=answers({200: Snapshot, 201: Snapshot}))
def take_in_local_game(request: HttpRequest, uuid: UUID, body: LocalGame) -> Status:
    """Put a game that was finished on a device in the caller's history. 200 if it is there."""
    user, kind = player(request), read_kind(body.kind)
    if body.mark not in (None, user.mark):
        raise unauthenticated()
    opponent = None
    if body.level or body.opponent:
        opponent = starting.read_opponent(kind, body.level, body.opponent)
    match, is_new = actions.take_in(
        user, uuid, kind, body.setup, body.moves, opponent, body.resigned
    )
    return Status(201 if is_new else 200, snapshot_for(request, match))
