from datetime import date
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.schemas import Body, Snapshot, Snapshots, TermsBody, answers
from games.clubs.naming import Names
from games.core import limits
from games.core.origins import origin_of
from games.play import actions, queries, rematches, starting
from games.play.bulls import notebooks
from games.play.learning import reviews, second_tries
from games.play.live import snapshots
from games.play.live.requests import MoveRequest
from games.play.storage.match import Match, load, load_for
from games.play.terms import bad_terms, read_terms
from games.rules.base import Json

router = Router(tags=["games"])

Letter = Annotated[str, Field(pattern="^[а-я]$")]
Positions = Annotated[
    list[Literal["unknown", "unsuitable", "exact"]],
    Field(min_length=4, max_length=8, description="A mark for each letter of the secret"),
]


class Origin(Body):
    game: str = Field("", description="A finished game")
    ply: int = Field(0, ge=0, description="How many of its turns to keep")
    move: dict[str, Any] | None = Field(None, description="Your move in place of the next one")


class NewGame(TermsBody):
    level: int | None = Field(None, ge=1, le=5, description="The computer's")
    opponent: str | None = Field(None, description="In place of `level`: an id from `/opponents`")
    daily: bool = False
    day: date | None = Field(None, strict=False, description="A past day's word, for practice")
    origin: Origin | None = Field(None, alias="from", description="Play on from there, assisted")


class Marks(Body):
    letters: dict[Letter, Literal["absent", "present"]] = {}
    positions: dict[Letter, Positions] = {}


class RematchTerms(Body):
    wait: bool = Field(False, description="As for a game; a live offer then needs your socket")
    # Excluded from dumps, so that the default body reads as it was released.
    clock: bool = Field(True, exclude=True, description="False for no clock against the computer")


AS_BEFORE = RematchTerms(wait=False, clock=True)


class NextGame(BaseModel):
    game: str | None


class Review(BaseModel, extra="allow"):
    moves: list[dict[str, Any]]


class Pending(BaseModel):
    pending: bool = True


def snapshot_for(request: HttpRequest, match: Match) -> Json:
    return snapshots_for(request, [match])[0]


def snapshots_for(request: HttpRequest, matches: list[Match]) -> list[Json]:
    user, names = caller(request), Names.read_by(caller(request))
    return [snapshots.for_player(match, user, origin_of(request), names) for match in matches]


def _seat(request: HttpRequest, match: Match) -> int | None:
    user = caller(request)
    return match.seat_of(user.pk if user else None)


@router.post("/games", response=answers({200: Snapshot, 201: Snapshot}))
def start_game(request: HttpRequest, body: NewGame) -> Status:
    """Start a game alone or against the computer. 200 if today's word was already begun."""
    user = player(request)
    terms = read_terms(user, **body.model_dump(include=set(TermsBody.model_fields)))
    computer = starting.read_opponent(terms.kind, body.level, body.opponent)
    if sum(map(bool, (body.daily, body.day, body.origin))) > 1:
        raise bad_terms(_("Choose only one of “daily”, “day” and “from”."))
    if origin := body.origin:
        match = second_tries.play_on(user, terms, computer, origin.game, origin.ply, origin.move)
        return Status(201, snapshot_for(request, match))
    match, is_new = starting.start_alone(user, terms, computer, daily=body.daily, past_day=body.day)
    return Status(201 if is_new else 200, snapshot_for(request, match))


@router.get("/me/games", response=answers({200: Snapshots}))
def list_my_games(request: HttpRequest) -> Json:
    """The caller's running games, those where it is their turn first."""
    running = queries.running_matches(player(request))
    return {"items": snapshots_for(request, running), "next": None}


@router.get("/games/{game_id}", response=answers({200: Snapshot}), auth=ANYBODY)
def read_game(request: HttpRequest, game_id: str) -> Json:
    """The game as the caller may see it."""
    return snapshot_for(request, load_for(game_id, caller(request)))


@router.post("/games/{game_id}/moves", response=answers({200: Snapshot}))
def move(request: HttpRequest, game_id: str, body: MoveRequest) -> Json:
    """Move. Sending your own accepted move again succeeds and changes nothing."""
    user = player(request)
    limits.check_rate("moves", user.pk)
    return snapshot_for(request, actions.move(game_id, user, body.ply, body.move))


@router.post("/games/{game_id}/resign", response=answers({200: Snapshot}))
def resign(request: HttpRequest, game_id: str) -> Json:
    """Give the game up."""
    return snapshot_for(request, actions.resign(game_id, player(request)))


@router.post("/games/{game_id}/rematch", response=answers({200: NextGame}))
def rematch(request: HttpRequest, game_id: str, body: RematchTerms = AS_BEFORE) -> Json:
    """Ask for a rematch. `game` is null until both have asked."""
    again = rematches.offer_rematch(game_id, player(request), wait=body.wait, clock=body.clock)
    return {"game": again}


@router.delete("/games/{game_id}/rematch", response=answers({200: NextGame}))
def withdraw_rematch(request: HttpRequest, game_id: str) -> Json:
    """Withdraw your offer, or decline your opponent's. `game` is set if it is too late."""
    return {"game": rematches.withdraw(game_id, player(request))}


@router.get("/games/{game_id}/notebook", response=answers({200: Marks}))
def read_notebook(request: HttpRequest, game_id: str) -> Marks:
    """The caller's private marks in Быки и коровы."""
    return Marks(**notebooks.read(load(game_id), player(request)))


@router.put("/games/{game_id}/notebook", response=answers({200: Marks}))
def save_notebook(request: HttpRequest, game_id: str, body: Marks) -> Marks:
    """Replace the caller's marks. The game's version stays."""
    notebooks.save(load(game_id), player(request), body.model_dump())
    return body


@router.get("/games/{game_id}/review", response=answers({200: Review, 202: Pending}), auth=ANYBODY)
def read_review(request: HttpRequest, game_id: str) -> Status:
    """The review of a finished game, an entry a turn. 202 while it is worked out: ask again."""
    match = load_for(game_id, caller(request))
    review = reviews.request(match, _seat(request, match), limits.address(request))
    return Status(202, {}) if review is None else Status(200, review)
