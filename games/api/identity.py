from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts import tokens
from accounts.visitors import create_guest
from games.api.callers import player
from games.api.schemas import answers
from games.core import limits
from games.rules.base import Json

router = Router(tags=["players"])


class Guest(BaseModel):
    name: str
    token: str


class Me(BaseModel):
    name: str
    guest: bool


@router.post("/guests", response=answers({201: Guest}), auth=None)
def become_guest(request: HttpRequest) -> Status:
    """A new guest, and the token to play as them."""
    guest = create_guest(limits.address(request))
    return Status(201, {"name": guest.name, "token": tokens.issue(guest)})


@router.get("/me", response=answers({200: Me}))
def me(request: HttpRequest) -> Json:
    """Who the caller is."""
    user = player(request)
    return {"name": user.name, "guest": user.is_guest}
