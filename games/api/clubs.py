from datetime import datetime
from typing import Literal

from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.schemas import Body, answers
from games.classroom import progress
from games.classroom.actions import cards, clubs, members, pairing
from games.classroom.queries import describe
from games.clubs import models, queries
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


class Removed(BaseModel):
    id: int
    name: str


class Club(BaseModel):
    id: str
    url: str
    name: str
    is_class: bool
    closed: bool
    code: str | None = Field(description="For a leader, unless joining is closed")
    members: list[Member]
    here: list[str] = Field(description="Those who have its page open, or in a class any page")
    removed: list[Removed] = Field(description="For a leader: those who can be put back")


class Clubs(BaseModel):
    items: list[Club]


class CodeChange(Body):
    open: bool = Field(True, description="True draws a new code, and false closes joining")


class MemberChange(Body):
    name: str | None = Field(None, max_length=200)
    leader: bool | None = None


class Moving(Body):
    members: list[str] = Field(min_length=1, max_length=200, description="Their names")
    to: str = Field(description="Another class of the same owner, which the caller leads too")


class Activity(BaseModel):
    id: str
    title: str
    at: datetime
    words: int = Field(description="How many secrets it sets; 0 in an arena or a round robin")


class Mark(BaseModel):
    state: Literal["not_begun", "begun", "done"]
    played: int
    won: int


class ProgressLine(BaseModel):
    name: str
    games: int
    wins: int
    other_games: int | None = Field(description="A pupil's, outside the club")
    marks: list[Mark] = Field(description="One for each activity")
    not_found: list[str]
    refused: list[str] = Field(description="Tried in a class's games, and not in the dictionary")


class Progress(BaseModel):
    activities: list[Activity] = Field(description="Tournaments and words for many, newest first")
    items: list[ProgressLine]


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
    removed = queries.members(club, is_removed=True) if place.is_leader else []
    return describe(club) | {
        "url": origin_of(request) + club.get_absolute_url(),
        "code": club.code if place.is_leader and club.is_open and not club.is_closed else None,
        "removed": [{"id": each.pk, "name": each.name} for each in removed],
    }


def _id_of(request: HttpRequest, club_id: str, name: str) -> int:
    return queries.id_named(queries.leader_of(club_id, player(request)), name)


@router.post("/clubs", response=answers({201: Club}))
def found_club(request: HttpRequest, body: NewClub) -> Status:
    """Found a club, as its owner and first leader. A class takes an account, and any other
    club a name."""
    club = clubs.found(player(request), body.name, is_class=body.is_class)
    return Status(201, read_club(request, club.id))


@router.get("/me/clubs", response=answers({200: Clubs}))
def list_clubs(request: HttpRequest, closed: bool = False) -> Json:
    """The open clubs that the caller is in, or else the closed ones that they lead."""
    places = queries.places_of(player(request)).filter(club__is_closed=closed)
    return {"items": [_describe(request, place) for place in places]}


@router.post("/clubs/join", response=answers({200: Club}))
def join_club(request: HttpRequest, body: Joining) -> Json:
    """Join by a club's code, in any letter case and on either keyboard layout. A guest who joins a
    class brings their games under its card."""
    club = queries.with_code(body.code, limits.address(request))
    return _describe(request, members.join(club, player(request), body.name))


@router.get("/clubs/{club_id}", response=answers({200: Club}), auth=ANYBODY)
def read_club(request: HttpRequest, club_id: str) -> Json:
    """A club, for its members; once it has closed, for its leaders."""
    return _describe(request, queries.place_in(club_id, caller(request)))


@router.delete("/clubs/{club_id}", response=answers({204: None}))
def close_club(request: HttpRequest, club_id: str) -> Status:
    """The owner closes the club, which ends its tournaments. It can be reopened."""
    clubs.close(player(request), club_id)
    return Status(204, None)


@router.post("/clubs/{club_id}/reopen", response=answers({200: Club}))
def reopen_club(request: HttpRequest, club_id: str) -> Json:
    """The owner opens a closed club again, with all who were in it."""
    clubs.reopen(player(request), club_id)
    return read_club(request, club_id)


@router.post("/clubs/{club_id}/erase", response=answers({204: None}))
def erase_club(request: HttpRequest, club_id: str) -> Status:
    """The owner erases a closed club for good, with its names, tournaments and words."""
    clubs.erase(player(request), club_id)
    return Status(204, None)


@router.post("/clubs/{club_id}/leave", response=answers({204: None}))
def leave_club(request: HttpRequest, club_id: str) -> Status:
    """Leave. An owner's club passes to another leader, or else closes."""
    members.leave(player(request), club_id)
    return Status(204, None)


@router.post("/clubs/{club_id}/code", response=answers({200: Club}))
def change_code(request: HttpRequest, club_id: str, body: CodeChange) -> Json:
    """A leader changes the code, or closes joining."""
    clubs.set_code(player(request), club_id, is_open=body.open)
    return read_club(request, club_id)


@router.put("/clubs/{club_id}/members/{name}", response=answers({200: Club}))
@transaction.atomic
def change_member(request: HttpRequest, club_id: str, name: str, body: MemberChange) -> Json:
    """A leader renames a member; the owner also names leaders."""
    member_id = _id_of(request, club_id, name)
    if body.name is not None:
        members.rename(player(request), club_id, member_id, body.name)
    if body.leader is not None:
        members.set_leader(player(request), club_id, member_id, body.leader)
    return read_club(request, club_id)


@router.delete("/clubs/{club_id}/members/{name}", response=answers({204: None}))
def remove_member(request: HttpRequest, club_id: str, name: str) -> Status:
    """A leader removes a member, who keeps their card and games and can be put back."""
    members.remove(player(request), club_id, _id_of(request, club_id, name))
    return Status(204, None)


@router.post("/clubs/{club_id}/removed/{member_id}", response=answers({200: Club}))
def put_member_back(request: HttpRequest, club_id: str, member_id: int) -> Json:
    """A leader puts back one of `removed`, with their results."""
    members.put_back(player(request), club_id, member_id)
    return read_club(request, club_id)


@router.delete("/clubs/{club_id}/removed/{member_id}", response=answers({204: None}))
def forget_member(request: HttpRequest, club_id: str, member_id: int) -> Status:
    """A leader erases one of `removed` from the club for good."""
    members.forget(player(request), club_id, member_id)
    return Status(204, None)


@router.post("/clubs/{club_id}/move", response=answers({200: Club}))
def move_members(request: HttpRequest, club_id: str, body: Moving) -> Json:
    """A leader moves pupils to another class, with their cards and games."""
    member_ids = [_id_of(request, club_id, name) for name in body.members]
    members.move(player(request), club_id, member_ids, body.to)
    return read_club(request, club_id)


@router.get("/clubs/{club_id}/cards", response=answers({200: Cards}))
def list_cards(request: HttpRequest, club_id: str) -> Json:
    """For a class's leader: the personal codes of its guests."""
    leader, origin = queries.leader_of(club_id, player(request)), shared_origin(request)
    return {
        "items": [
            {"name": place.name, "code": key.code, "url": origin + key.get_absolute_url()}
            for place, key in queries.cards(leader)
        ]
    }


@router.post("/clubs/{club_id}/members/{name}/card", response=answers({200: Cards}))
def renew_card(request: HttpRequest, club_id: str, name: str) -> Json:
    """A leader replaces a pupil's card, which signs them out of every device and token."""
    cards.renew(player(request), club_id, [_id_of(request, club_id, name)])
    return list_cards(request, club_id)


@router.get("/clubs/{club_id}/progress", response=answers({200: Progress}))
def read_progress(request: HttpRequest, club_id: str) -> Json:
    """For a leader: who has done what, with the words that each got wrong."""
    table = progress.table(queries.leader_of(club_id, player(request)))
    return {
        "activities": [each._asdict() for each in table.activities],
        "items": [
            vars(line)
            | {"name": line.member.name}
            | {"marks": [mark._asdict() | {"state": mark.state} for mark in line.marks]}
            for line in table.lines
        ],
    }


@router.post("/clubs/{club_id}/pairings", response=answers({201: Paired}))
def pair_everyone(request: HttpRequest, club_id: str, body: Pairs) -> Status:
    """A leader pairs everybody who is here and free, with the computer for an odd one out."""
    games = pairing.pair_everyone(player(request), club_id, **body.model_dump())
    return Status(201, {"games": games})
