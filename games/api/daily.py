from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, caller, player
from games.api.games import snapshot_for
from games.api.schemas import Body, Snapshot, answers
from games.clubs import queries as clubs
from games.daily import reminders, scores, sharing
from games.rules.base import Json

router = Router(tags=["daily"])

_GUESSES = "Null for a word not finished, and 15 for one not found"


class MembersWeek(BaseModel):
    name: str
    guesses: list[int | None] = Field(description=_GUESSES)


class ClubsWeek(BaseModel):
    days: list[str]
    items: list[MembersWeek]
    next: str | None


class DaysScore(BaseModel):
    name: str
    guesses: int | None = Field(description=_GUESSES)
    club: str | None = Field(description="Null for a friend, or one who came by a shared result")


class DaysScores(BaseModel):
    items: list[DaysScore]
    next: str | None


class DailyReminder(Body):
    hour: int | None = Field(description="From 8 to 21, in the caller's time zone; null for none")


@router.get("/clubs/{club_id}/daily", response=answers({200: ClubsWeek}), auth=ANYBODY)
def read_clubs_week(request: HttpRequest, club_id: str) -> Json:
    """The members' guesses at the last seven days' words, oldest first, with the week's leader at
    the top. A class's is for its leaders."""
    table = scores.table(clubs.place_in(club_id, caller(request)))
    items = [
        {"name": week.member.name, "guesses": [each and each.guesses for each in week.finishes]}
        for week in table.weeks
    ]
    return {"days": [day.isoformat() for day in table.days], "items": items, "next": None}


@router.get("/daily/scores", response=answers({200: DaysScores}))
def list_days_scores(request: HttpRequest) -> Json:
    """Today's best scores in the caller's clubs and among their friends."""
    items = [
        {"name": name, "guesses": finish and finish.guesses, "club": club and club.id}
        for club, entries in scores.today(player(request))
        for name, finish, _is_own in entries
    ]
    return {"items": items, "next": None}


@router.post("/daily/results/{game_id}/follow", response=answers({200: Snapshot}))
def follow_result(request: HttpRequest, game_id: str) -> Json:
    """Play today's word from somebody's shared result. You then see each other's scores for it."""
    return snapshot_for(request, sharing.follow(player(request), sharing.attempt_in(game_id)))


@router.get("/me/daily-reminder", response=answers({200: DailyReminder}))
def read_daily_reminder(request: HttpRequest) -> Json:
    """When the caller is reminded of the day's word."""
    return {"hour": reminders.hour_of(player(request))}


@router.put("/me/daily-reminder", response=answers({200: DailyReminder}))
def choose_daily_reminder(request: HttpRequest, body: DailyReminder) -> Json:
    """Be notified each day at this hour, unless the word is finished by then."""
    reminders.choose(player(request), body.hour)
    return read_daily_reminder(request)
