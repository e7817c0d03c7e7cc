from datetime import datetime, time
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.games import snapshots_for
from games.api.schemas import Body, Snapshots, answers
from games.clubs import queries as clubs
from games.clubs.naming import Names
from games.core.origins import origin_of
from games.rules.base import Json
from games.tournaments import models, pasted, queries, results
from games.tournaments.actions import creating, entering, running, weekly
from games.tournaments.standings import Standings

router = Router(tags=["tournaments"])

LINES_A_PAGE = 200


class NewTournament(Body):
    name: str = Field(max_length=1000)
    format: str = Field(json_schema_extra={"enum": list(models.Format.values)})
    kind: str
    starts_at: Annotated[datetime, Field(strict=False)] | None = Field(
        None, description="ISO 8601. Left out, its author starts it"
    )
    minutes: int | None = Field(None, description="An arena's or a marathon's length")
    turn_seconds: int | None = None
    rated: bool = False
    club: str | None = None
    count: int | None = Field(None, description="How many secrets a marathon is dealt")
    secrets: list[str] | None = Field(None, description="Or its own")


class Line(BaseModel):
    rank: int
    name: str
    points: int
    games: int
    wins: int
    status: Literal["in", "paused", "left"]


class Summary(BaseModel):
    id: str
    url: str
    name: str
    format: str
    kind: str
    state: Literal["waiting", "running", "finished"]
    starts_at: datetime | None
    ends_at: datetime | None


class Tournament(Summary):
    called_off: bool
    club: str | None
    rated: bool
    turn_seconds: int
    minutes: int | None
    count: int | None
    players: int
    game: str | None = Field(description="The one that the caller should be playing now")
    own: Line | None
    standings: list[Line]
    next: str | None = Field(description="The next page of the standings")
    rounds: list[list[dict[str, Any]]] = Field(
        description="A round robin's; a bye has one player, and a `void` game counts for nobody"
    )


class Tournaments(BaseModel):
    items: list[Summary]
    next: str | None


class Weekly(Body):
    name: str = Field(max_length=1000)
    kind: str
    weekday: int = Field(ge=0, le=6, description="0 is Monday")
    time: str = Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", examples=["15:30"])
    time_zone: str = Field("", max_length=64, description="Such as Asia/Omsk; or else the site's")
    minutes: int = creating.MINUTES[models.Format.ARENA]
    turn_seconds: int = creating.ARENA_TURN_SECONDS


class Pasted(Body):
    text: str
    club: str | None = None


class CheckedWord(BaseModel):
    text: str
    secret: str | None
    problem: str | None


class Preview(BaseModel):
    items: list[CheckedWord]


class WordResult(BaseModel):
    word: str
    tried: int
    found: int
    mean_guesses: float | None


class WordResults(BaseModel):
    items: list[WordResult]


def _describe(request: HttpRequest, tournament_id: str, page: int = 1) -> Json:
    user = caller(request)
    standings, names = Standings(queries.seen_by(tournament_id, user)), Names.read_by(user)
    has_more = len(standings.places) > page * LINES_A_PAGE
    own_address = f"{origin_of(request)}/api/v1/tournaments/{tournament_id}"
    return {
        **standings.common(names, (page - 1) * LINES_A_PAGE, LINES_A_PAGE),
        **standings.own(user, names),
        "url": origin_of(request) + standings.tournament.get_absolute_url(),
        "next": f"{own_address}?page={page + 1}" if has_more else None,
    }


@router.post("/tournaments", response=answers({201: Tournament}))
def hold_tournament(request: HttpRequest, body: NewTournament) -> Status:
    """Make a tournament, open or for a club of yours. Its author isn't entered."""
    terms = body.model_dump()
    if body.starts_at and timezone.is_naive(body.starts_at):
        terms["starts_at"] = timezone.make_aware(body.starts_at)
    made = creating.create(player(request), **terms)
    return Status(201, _describe(request, made.id))


@router.get("/tournaments", response=answers({200: Tournaments}), auth=ANYBODY)
def list_tournaments(request: HttpRequest, page: int = Query(1, ge=1, le=10_000)) -> Json:
    """The unfinished tournaments that the caller may see, their own first, and then the latest
    finished."""
    (coming, past, has_more), origin = queries.page(caller(request), page), origin_of(request)
    return {
        "items": [vars(each) | {"url": origin + each.get_absolute_url()} for each in coming + past],
        "next": request.build_absolute_uri(f"?page={page + 1}") if has_more else None,
    }


@router.put("/clubs/{club_id}/weekly", response=answers({204: None}))
def set_weekly(request: HttpRequest, club_id: str, body: Weekly) -> Status:
    """A leader sets or changes the club's weekly arena. The next is then among its tournaments."""
    fields = body.model_dump() | {"time": time.fromisoformat(body.time)}
    weekly.set_for_club(player(request), club_id, **fields)
    return Status(204, None)


@router.delete("/clubs/{club_id}/weekly", response=answers({204: None}))
def stop_weekly(request: HttpRequest, club_id: str) -> Status:
    """A leader stops it, which calls the next one off."""
    weekly.stop_for_club(player(request), club_id)
    return Status(204, None)


@router.post("/tournaments/preview", response=answers({200: Preview}))
def preview_words(request: HttpRequest, body: Pasted) -> Json:
    """Which words of a pasted list a marathon can use, and why not the others."""
    polite = bool(body.club and clubs.place_in(body.club, player(request)).club.is_class)
    text = body.text.encode(errors="replace").decode()
    checked = pasted.read(text, polite=polite)
    return {"items": [each._asdict() for each in checked]}


@router.get("/tournaments/{tournament_id}", response=answers({200: Tournament}), auth=ANYBODY)
def read_tournament(
    request: HttpRequest, tournament_id: str, page: int = Query(1, ge=1, le=1000)
) -> Json:
    """A tournament and its standings."""
    return _describe(request, tournament_id, page)


@router.get("/tournaments/{tournament_id}/games", response=answers({200: Snapshots}), auth=ANYBODY)
def list_games(
    request: HttpRequest, tournament_id: str, before: int | None = Query(None, ge=1, le=2**62)
) -> Json:
    """Its games as the caller may see them, newest first."""
    user = caller(request)
    shown, older = queries.games_page(queries.seen_by(tournament_id, user), user, before)
    return {
        "items": snapshots_for(request, shown),
        "next": older and request.build_absolute_uri(f"?before={older}"),
    }


@router.get(
    "/tournaments/{tournament_id}/words", response=answers({200: WordResults}), auth=ANYBODY
)
def list_words(request: HttpRequest, tournament_id: str) -> Json:
    """A marathon's results by word: for its author and its class's leaders, and once it has closed
    for anybody."""
    tournament = queries.seen_by(tournament_id, caller(request))
    is_open = results.may_see_words(tournament, caller(request))
    found = results.by_word(Standings(tournament)) if is_open else []
    return {"items": [each._asdict() for each in found]}


def _add_action(name: str, act: Any, description: str) -> None:
    def view(request: HttpRequest, tournament_id: str) -> Json:
        user = player(request)
        act(queries.seen_by(tournament_id, user), user)
        return _describe(request, tournament_id)

    view.__name__, view.__doc__ = f"{name.replace('-', '_')}_tournament", description
    router.post(f"/tournaments/{{tournament_id}}/{name}", response=answers({200: Tournament}))(view)


_add_action("join", entering.join, "Enter, or come back from a pause. You need no socket.")
_add_action("enter-present", entering.enter_present, "A leader enters the members who are here.")
_add_action("pause", entering.pause, "In an arena: finish your game, and get no other for now.")
_add_action("leave", entering.leave, "Leave, resigning your game and forfeiting what is left.")
_add_action("start", running.start_now, "Its author, or a leader of its club, starts it now.")
_add_action("end", running.end_now, "They end it now. Games under way are adjudicated.")
