from typing import Literal

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.games import snapshot_for
from games.api.schemas import Body, Snapshot, TermsBody, answers
from games.clubs.naming import Names
from games.core.origins import origin_of
from games.lobby import actions, models
from games.lobby.queries import challenges, overview, words
from games.play.terms import read_terms
from games.rules.base import Json

router = Router(tags=["challenges"])


class NewChallenge(TermsBody):
    rated: bool = False
    public: bool = Field(False, description="The lobby lists it, and anybody there may accept")
    private: bool | None = Field(
        None, description="Its game is listed nowhere; unless given, true if it isn't `public`"
    )
    secret: str | None = Field(None, description="For `bulls`: the word that a friend is to find")
    many: bool = Field(False, description="With `secret`: any number of players may try it")
    club: str | None = Field(None, description="With `many`: only for a club that the caller leads")
    to: str | None = Field(None, description="The only player who may accept")


class Clock(Body):
    turn_seconds: int = Field(description="0 for no clock")


class Challenge(BaseModel):
    id: str
    url: str
    game: str | None
    state: Literal["open", "accepted", "cancelled", "expired"]
    kind: str
    author: str
    rating: int | None
    provisional: bool
    to: str | None
    rated: bool
    public: bool
    private: bool
    wait: bool
    many: bool
    club: str | None
    declined: bool
    seat: int | None
    turn_seconds: int


class Challenges(BaseModel):
    items: list[Challenge]


class Attempt(BaseModel):
    name: str
    state: Literal["solved", "playing", "lost"]
    guesses: int
    game: str


class Attempts(BaseModel):
    items: list[Attempt]


def _describe(request: HttpRequest, offer: models.Challenge) -> Json:
    described = challenges.describe(offer, Names.read_by(caller(request)))
    return described | {"url": origin_of(request) + offer.get_absolute_url()}


@router.post("/challenges", response=answers({201: Challenge}))
def make_challenge(request: HttpRequest, body: NewChallenge) -> Status:
    """Offer a game: by link, in the lobby, or to one player. The offer lasts 24 hours, or 7 days
    for a slow game. Repeating an open challenge to a player gives that one again."""
    user = player(request)
    asked = body.model_dump(exclude={"to", "public", "private", "many", "club"})
    listed = body.public if body.private is None else not body.private
    made = actions.challenge(
        user,
        read_terms(user, **asked, public=listed),
        body.to,
        in_lobby=body.public,
        many=body.many,
        club_id=body.club,
    )
    return Status(201, _describe(request, made))


@router.get("/challenges", response=answers({200: Challenges}), auth=ANYBODY)
def list_challenges(request: HttpRequest) -> Json:
    """The open public challenges, newest first."""
    user = caller(request)
    hidden = overview.hidden_from([user]).get(user, ()) if user else ()
    shown = [offer for offer in challenges.public_challenges() if offer.id not in hidden]
    return {"items": [_describe(request, offer) for offer in shown]}


@router.get("/me/challenges", response=answers({200: Challenges}))
def list_challenges_to_me(request: HttpRequest) -> Json:
    """The open challenges that name the caller."""
    return {
        "items": [_describe(request, offer) for offer in challenges.challenges_to(player(request))]
    }


@router.get("/me/challenges/sent", response=answers({200: Challenges}))
def list_my_challenges(request: HttpRequest) -> Json:
    """The caller's own open challenges."""
    return {
        "items": [_describe(request, each) for each in challenges.challenges_by(player(request))]
    }


@router.get("/challenges/{challenge_id}", response=answers({200: Challenge}), auth=ANYBODY)
def read_challenge(request: HttpRequest, challenge_id: str) -> Json:
    """A challenge, with `game` set once it is accepted."""
    return _describe(request, challenges.seen_by(challenge_id, caller(request)))


@router.delete("/challenges/{challenge_id}", response=answers({204: None}))
def cancel_challenge(request: HttpRequest, challenge_id: str) -> Status:
    """Withdraw your challenge, or decline one that names you."""
    actions.cancel(challenge_id, player(request))
    return Status(204, None)


@router.put("/challenges/{challenge_id}/clock", response=answers({200: Challenge}))
def set_challenge_clock(request: HttpRequest, challenge_id: str, body: Clock) -> Json:
    """Change the clock of your open, casual invitation by link. The link stays the same."""
    return _describe(request, actions.set_clock(challenge_id, player(request), body.turn_seconds))


@router.post("/challenges/{challenge_id}/accept", response=answers({200: Snapshot, 201: Snapshot}))
def accept_challenge(request: HttpRequest, challenge_id: str, name: str = "") -> Status:
    """Accept, which starts the game. A word for many gives 200 and the same game the next time, and
    takes a `name` for its table of results."""
    match, is_new = actions.accept(challenge_id, player(request), name)
    return Status(201 if is_new else 200, snapshot_for(request, match))


@router.get("/challenges/{challenge_id}/results", response=answers({200: Attempts}))
def read_results(request: HttpRequest, challenge_id: str) -> Json:
    """How everybody has done with your word for many, or with that of a club that you lead."""
    user = player(request)
    return {"items": words.results(challenges.seen_by(challenge_id, user), user)}
