from collections.abc import Callable

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from accounts.models import User
from games.api.callers import ANYBODY, player
from games.api.schemas import Body, answers
from games.lobby.queries.friends import friends_of
from games.phrases import actions as phrases
from games.phrases.models import Phrase as Phrases
from games.phrases.queries import history
from games.play.storage.match import load_for
from games.rules.base import Json
from games.social import actions, queries

router = Router(tags=["friends"])


class DailyResult(BaseModel):
    result: str
    guesses: int


class Named(BaseModel):
    name: str


class Friend(Named):
    online: bool


class Friends(BaseModel):
    items: list[Friend]
    incoming: list[str]
    outgoing: list[str]
    daily: dict[str, DailyResult] = Field(description="By name, once you both have finished it")


class Blocks(BaseModel):
    items: list[Named]


class Phrase(BaseModel):
    id: str
    text: str


class PhraseList(BaseModel):
    items: list[Phrase]


class NewMessage(Body):
    phrase: str = Field(json_schema_extra={"enum": list(Phrases.values)})


class Message(BaseModel):
    id: int
    seat: int
    text: str


class Messages(BaseModel):
    items: list[Message]


def _do(act: Callable[[User, User], None], request: HttpRequest, name: str) -> Status:
    user = player(request)
    act(user, queries.other_named(user, name))
    return Status(204, None)


@router.get("/friends", response=answers({200: Friends}))
def list_friends(request: HttpRequest) -> Json:
    """The caller's friends, the requests that wait, and how friends did with the day's word."""
    user = player(request)
    friends = friends_of(user)
    return {
        "items": [{"name": each.user.name, "online": each.is_online} for each in friends],
        "incoming": [other.name for other in queries.incoming(user)],
        "outgoing": [other.name for other in queries.outgoing(user)],
        "daily": {
            each.user.name: {"result": each.attempt.result, "guesses": each.attempt.turns}
            for each in friends
            if each.attempt
        },
    }


@router.put("/friends/{name}", response=answers({204: None}))
def befriend(request: HttpRequest, name: str) -> Status:
    """Ask to be friends, or accept."""
    return _do(actions.befriend, request, name)


@router.delete("/friends/{name}", response=answers({204: None}))
def part(request: HttpRequest, name: str) -> Status:
    """Withdraw a request, decline one, or end a friendship."""
    return _do(actions.part, request, name)


@router.get("/blocks", response=answers({200: Blocks}))
def list_blocks(request: HttpRequest) -> Json:
    """Those whom the caller has blocked."""
    return {"items": [{"name": other.name} for other in queries.blocked(player(request))]}


@router.put("/blocks/{name}", response=answers({204: None}))
def block(request: HttpRequest, name: str) -> Status:
    """Stop challenges, pairing, rematches, requests and phrases between you, both ways."""
    return _do(actions.block, request, name)


@router.delete("/blocks/{name}", response=answers({204: None}))
def unblock(request: HttpRequest, name: str) -> Status:
    """Lift a block."""
    return _do(actions.unblock, request, name)


@router.get("/phrases", response=answers({200: PhraseList}), auth=ANYBODY)
def list_phrases(request: HttpRequest) -> Json:
    """What players can say to each other, in the caller's language."""
    return {"items": [{"id": phrase.value, "text": str(phrase.label)} for phrase in Phrases]}


@router.get("/games/{game_id}/messages", response=answers({200: Messages}))
def list_messages(request: HttpRequest, game_id: str) -> Json:
    """The phrases that the caller has sent and been shown in their game, oldest first."""
    user = player(request)
    return {"items": [each.as_json() for each in history(load_for(game_id, user), user)]}


@router.post("/games/{game_id}/messages", response=answers({201: Message}))
def send_message(request: HttpRequest, game_id: str, body: NewMessage) -> Status:
    """Say a phrase to your opponent. The game's version stays."""
    user = player(request)
    return Status(201, phrases.send(load_for(game_id, user), user, body.phrase).as_json())
