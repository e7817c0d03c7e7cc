"""The daily figures. They are worked out from games and puzzles, so nobody is tracked for them."""

from collections import Counter, defaultdict
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.models import User
from games.core import days
from games.play.models import Game, Seat
from games.puzzles.models import Attempt

DAYS = 30


class Day(NamedTuple):
    day: date
    players: int
    """People who began a game or tried a new puzzle."""
    returning: int
    """Those of them who first came on an earlier day."""
    sign_ups: int
    games: int

    @property
    def new(self) -> int:
        return self.players - self.returning


def latest_days(count: int = DAYS) -> list[Day]:
    """Today first."""
    span = [days.today() - back * days.ONE_DAY for back in range(count)]
    start = days.end_of(span[-1] - days.ONE_DAY)
    players, first_day = defaultdict(set), dict[int, date]()
    for rows, moment in ((Seat.objects.all(), "game__started_at"), (Attempt.objects.all(), "at")):
        people = _dated(rows.filter(user__is_bot=False), moment, start)
        for user, joined, day in people.values_list("user", "user__date_joined", "on").distinct():
            players[day].add(user)
            # A guest's games pass to the account that they make later.
            first_day[user] = min(first_day.get(user, day), day, _day_of(joined))
    sign_ups = _count(User.objects.filter(is_guest=False), "date_joined", start)
    games = _count(Game.objects.all(), "started_at", start)
    return [
        Day(
            day,
            len(players[day]),
            sum(first_day[user] < day for user in players[day]),
            sign_ups[day],
            games[day],
        )
        for day in span
    ]


def totals() -> dict[str, int]:
    people = User.objects.filter(is_active=True).aggregate(
        accounts=Count("pk", filter=Q(is_guest=False)), guests=Count("pk", filter=Q(is_guest=True))
    )
    return people | {"games": Game.objects.count()}


def _day_of(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())


def _dated(rows: QuerySet[Any], moment: str, start: datetime) -> QuerySet[Any]:
    day = TruncDate(moment, tzinfo=timezone.get_default_timezone())
    return rows.filter(**{f"{moment}__gte": start}).annotate(on=day).order_by()


def _count(rows: QuerySet[Any], moment: str, start: datetime) -> Counter[date]:
    return Counter(dict(_dated(rows, moment, start).values_list("on").annotate(Count("pk"))))
