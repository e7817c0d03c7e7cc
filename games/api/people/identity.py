from typing import Any

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field, RootModel

from accounts import personal_keys, preferences, renaming, tokens
from accounts.visitors import create_guest
from games.account_management.actions import identity
from games.account_management.export import everything_of
from games.api.callers import player
from games.api.schemas import Body, answers
from games.core import limits
from games.core.origins import shared_origin
from games.rules.base import Json

router = Router(tags=["players"])


class Guest(BaseModel):
    name: str
    token: str


class Me(BaseModel):
    name: str
    guest: bool


class NewName(Body):
    name: str = Field(max_length=200)


class Link(BaseModel):
    url: str


class Preferences(RootModel[dict[str, str]]):
    pass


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


@router.put("/me/name", response=answers({200: Me}))
def choose_name(request: HttpRequest, body: NewName) -> Json:
    """A guest chooses a name, and stays a guest."""
    renaming.rename(player(request), body.name)
    return me(request)


@router.put("/me/link", response=answers({200: Link}))
def make_link(request: HttpRequest) -> Json:
    """The personal link that opens a guest's games in another browser. It is made only once. A
    pupil has a card instead."""
    return {
        "url": shared_origin(request) + personal_keys.own_key(player(request)).get_absolute_url()
    }


@router.post("/me/link", response=answers({200: Link}))
def renew_link(request: HttpRequest) -> Json:
    """A new personal link. The old one stops, and so do the browsers that it opened."""
    identity.renew_key(request, player(request))
    return make_link(request)


@router.get("/me/preferences", response=answers({200: dict[str, str]}))
def read_preferences(request: HttpRequest) -> Json:
    """The caller's language, theme and the like, and who may challenge them."""
    return preferences.read({}, player(request))


@router.put("/me/preferences", response=answers({200: dict[str, str]}))
def save_preferences(request: HttpRequest, body: Preferences) -> Json:
    """Change those that are given, such as `challenges` (everyone, friends or nobody) or `phrases`
    (on or off)."""
    preferences.keep(player(request), body.root)
    return read_preferences(request)


@router.get("/me/export", response=answers({200: dict[str, Any]}))
def export(request: HttpRequest) -> Json:
    """All that the site keeps about the caller, apart from their games."""
    return everything_of(player(request))
