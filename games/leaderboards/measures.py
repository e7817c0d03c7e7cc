"""Each board's rule: from some players' games, the rows of those who have earned one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from statistics import fmean

from django.db.models import Avg, Case, Count, F, FloatField, QuerySet, When, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from accounts.models import User
from games.core import days
from games.downtime.uptime import Uptime, ago
from games.leaderboards.models import Standing
from games.play.bulls import daily
from games.play.models import Result, Seat
from games.ratings.models import Rating, RatingChange
from games.rules.bulls import MOST_GUESSES

RATED_GAMES, OPPONENTS, RECENTLY = 10, 3, timedelta(days=90)
SOLO_GAMES, LATEST_SOLO_GAMES, LOST_GAME = 10, 20, MOST_GUESSES + 1
MOST_NEWCOMERS = 20
_ABOVE_ANY_TURNS = 1000
_GUESSES = Case(
    When(result=Result.WIN, game__assisted=False, then="turns"),
    default=LOST_GAME,
    output_field=FloatField(),
)


def by_rating(kind: str, user_ids: Sequence[int]) -> Iterator[Standing]:
    ratings = list(Rating.objects.filter(user__in=user_ids, kind=kind, games__gte=RATED_GAMES))
    met = opponents_met(kind, [rating.user_id for rating in ratings]) if ratings else {}
    uptime = Uptime()
    for rating in ratings:
        if met.get(rating.user_id, 0) >= OPPONENTS:
            yield Standing(
                user_id=rating.user_id,
                value=rating.rating,
                count=rating.games,
                provisional=rating.skill_at(rating.played_at).provisional,
                sort_key=-rating.rating,
                reached_at=rating.played_at,
                lapses_at=uptime.after(rating.played_at, RECENTLY),
            )


def newly_rated(kind: str, users: QuerySet[User]) -> list[Standing]:
    now = timezone.now()
    ratings = Rating.objects.filter(kind=kind, user__in=users, played_at__gt=ago(RECENTLY))
    return [
        Standing(
            user=rating.user,
            value=rating.rating,
            count=rating.games,
            provisional=rating.skill_at(now).provisional,
        )
        for rating in ratings.select_related("user").order_by("-rating")[:MOST_NEWCOMERS]
    ]


def newly_guessing(users: QuerySet[User]) -> list[Standing]:
    means = solo_games(users).values_list("user").annotate(mean=Avg(_GUESSES), games=Count("pk"))
    best = list(means.order_by("mean")[:MOST_NEWCOMERS])
    by_id = User.objects.in_bulk([user_id for user_id, _mean, _games in best])
    return [Standing(user=by_id[pk], value=mean, count=games) for pk, mean, games in best]


def opponents_met(kind: str, user_ids: Sequence[int]) -> dict[int, int]:
    changes = RatingChange.objects.filter(user__in=user_ids, kind=kind)
    return dict(changes.values_list("user").annotate(Count("opponent", distinct=True)))


def solo_games(user_ids: Sequence[int] | QuerySet[User]) -> QuerySet[Seat]:
    """The finished games that count towards a mean. One with no guess says nothing."""
    seats = Seat.objects.filter(user__in=user_ids, kind="bulls", turns__gt=0)
    return seats.filter(game__ranked=True, game__day=None).exclude(result="")


def by_mean_guesses(user_ids: Sequence[int]) -> Iterator[Standing]:
    # Latest by ending: otherwise a bad game could be held open until it was too old to count.
    latest = _first(LATEST_SOLO_GAMES, solo_games(user_ids), "-game__ended_at")
    games = defaultdict(list)
    for user_id, turns, at in latest.values_list("user", _GUESSES, "game__ended_at"):
        games[user_id].append((turns, at))
    for user_id, played in games.items():
        if len(played) >= SOLO_GAMES:
            guesses, endings = zip(*played, strict=True)
            mean = fmean(guesses)
            yield Standing(
                user_id=user_id,
                value=mean,
                count=len(played),
                sort_key=mean,
                reached_at=max(endings),
            )


def by_streak(user_ids: Sequence[int]) -> Iterator[Standing]:
    results: dict[int, dict[date, str]] = defaultdict(dict)
    solved: dict[int, tuple[date, datetime]] = {}
    attempts = Seat.objects.filter(user__in=user_ids, day__isnull=False).order_by("day")
    for user_id, day, result, at in attempts.values_list("user", "day", "result", "game__ended_at"):
        assert day is not None
        results[user_id][day] = result
        if result == Result.WIN and at:
            solved[user_id] = (day, at)
    uptime = Uptime()
    for user_id, (last_day, at) in solved.items():
        if length := daily.streak_of(results[user_id], uptime).current:
            yield Standing(
                user_id=user_id,
                value=length,
                sort_key=-length,
                reached_at=at,
                lapses_at=days.end_of(uptime.next_day(last_day)),
            )


def by_level_beaten(user_ids: Sequence[int]) -> Iterator[Standing]:
    wins = Seat.objects.filter(
        user__in=user_ids,
        kind="slovoboy",
        result=Result.WIN,
        game__ranked=True,
        game__seats__level__isnull=False,
    ).annotate(beaten=F("game__seats__level"))
    best = _first(1, wins, "-beaten", "turns", "game__ended_at")
    for user_id, level, turns, at in best.values_list("user", "beaten", "turns", "game__ended_at"):
        yield Standing(
            user_id=user_id,
            value=level,
            count=turns,
            sort_key=turns - level * _ABOVE_ANY_TURNS,
            reached_at=at,
        )


def _first(count: int, seats: QuerySet[Seat], *order: str) -> QuerySet:
    """Each player's first seats in this order."""
    place = Window(RowNumber(), partition_by="user", order_by=order)
    return seats.annotate(place=place).filter(place__lte=count)
