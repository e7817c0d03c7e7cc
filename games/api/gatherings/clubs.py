from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.schemas import Body, answers
from games.clubs import actions, models, pairing, queries
from games.core import limits
from games.core.origins import origin_of, shared_origin
from games.rules.base import Json

router = Router(tags=["clubs"])


class NewClub(Body):
    name: str = Field(max_length=1000)
    is_class: bool = False


class Joining(Body):
    code: str = Field(max_length=100)
    name: str = Field(max_length=200, description="The caller's, in this club")


class Member(BaseModel):
    name: str
    leader: bool


class Club(BaseModel):
    id: str
    url: str
    name: str
    is_class: bool
    code: str | None = Field(description="For a leader, unless joining is closed")
    members: list[Member]
    here: list[str] = Field(description="Those who have its page or socket open")


class Clubs(BaseModel):
    items: list[Club]


class CodeChange(Body):
    open: bool = Field(True, description="True draws a new code, and false closes joining")


class MemberChange(Body):
    name: str | None = Field(None, max_length=200)
    leader: bool | None = None


class Card(BaseModel):
    name: str
    code: str
    url: str


class Cards(BaseModel):
    items: list[Card]


class Pairs(Body):
    kind: str
    turn_seconds: int | None = None
    me_too: bool = False


class Paired(BaseModel):
    games: list[str]


def _describe(request: HttpRequest, place: models.Member) -> Json:
    club = place.club
    return queries.describe(club, queries.members(club)) | {
        "url": origin_of(request) + club.get_absolute_url(),
        "code": club.code if place.is_leader and club.is_open else None,
    }


@router.post("/clubs", response=answers({201: Club}))
def found_club(request: HttpRequest, body: NewClub) -> Status:
    """Found a club, as its owner and first leader. It takes an account."""
    club = actions.found(player(request), body.name, is_class=body.is_class)
    return Status(201, read_club(request, club.id))


@router.get("/me/clubs", response=answers({200: Clubs}))
def list_clubs(request: HttpRequest) -> Json:
    """The clubs that the caller is in."""
    return {"items": [_describe(request, place) for place in queries.places_of(player(request))]}


@router.post("/clubs/join", response=answers({200: Club}))
def join_club(request: HttpRequest, body: Joining) -> Json:
    """Join by a club's code, in any letter case and on either keyboard layout."""
    club = queries.with_code(body.code, limits.address(request))
    return _describe(request, actions.join(club, player(request), body.name))


@router.get("/clubs/{club_id}", response=answers({200: Club}), auth=ANYBODY)
def read_club(request: HttpRequest, club_id: str) -> Json:
    """A club, for its members."""
    return _describe(request, queries.place_in(club_id, caller(request)))


@router.delete("/clubs/{club_id}", response=answers({204: None}))
def close_club(request: HttpRequest, club_id: str) -> Status:
    """The owner closes the club, with its tournaments."""
    actions.close_as(queries.leader_of(club_id, player(request)))
    return Status(204, None)


@router.post("/clubs/{club_id}/leave", response=answers({204: None}))
def leave_club(request: HttpRequest, club_id: str) -> Status:
    """Leave. An owner's club passes to another leader, or else closes."""
    actions.leave(queries.place_in(club_id, player(request)))
    return Status(204, None)


@router.post("/clubs/{club_id}/code", response=answers({200: Club}))
def change_code(request: HttpRequest, club_id: str, body: CodeChange) -> Json:
    """A leader changes the code, or closes joining."""
    leader = queries.leader_of(club_id, player(request))
    actions.set_code(leader, is_open=body.open)
    return _describe(request, leader)


@router.put("/clubs/{club_id}/members/{name}", response=answers({200: Club}))
def change_member(request: HttpRequest, club_id: str, name: str, body: MemberChange) -> Json:
    """A leader renames a member; the owner also names leaders."""
    leader = queries.leader_of(club_id, player(request))
    place = queries.member_named(leader, name)
    with transaction.atomic():
        if body.name is not None:
            actions.rename(leader, place, body.name)
        if body.leader is not None:
            actions.set_leader(leader, place, body.leader)
    return _describe(request, leader)


@router.delete("/clubs/{club_id}/members/{name}", response=answers({204: None}))
def remove_member(request: HttpRequest, club_id: str, name: str) -> Status:
    """A leader removes a member."""
    leader = queries.leader_of(club_id, player(request))
    actions.remove(leader, queries.member_named(leader, name))
    return Status(204, None)


@router.get("/clubs/{club_id}/cards", response=answers({200: Cards}))
def list_cards(request: HttpRequest, club_id: str) -> Json:
    """For a leader: the personal codes of those who became guests on the club's joining page."""
    cards, origin = (
        queries.cards(queries.leader_of(club_id, player(request))),
        shared_origin(request),
    )
    return {
        "items": [
            {"name": place.name, "code": key.code, "url": origin + key.get_absolute_url()}
            for place, key in cards
        ]
    }


@router.post("/clubs/{club_id}/members/{name}/card", response=answers({200: Cards}))
def renew_card(request: HttpRequest, club_id: str, name: str) -> Json:
    """A leader replaces a member's card. The old one stops, with the browsers that it opened."""
    actions.renew_card(queries.member_named(queries.leader_of(club_id, player(request)), name))
    return list_cards(request, club_id)


@router.post("/clubs/{club_id}/pairings", response=answers({201: Paired}))
def pair_everyone(request: HttpRequest, club_id: str, body: Pairs) -> Status:
    """A leader pairs everybody who is here and free, with the computer for an odd one out."""
    leader = queries.leader_of(club_id, player(request))
    return Status(201, {"games": pairing.pair_everyone(leader, **body.model_dump())})
