"""The word of the day: one secret for everybody, and one attempt each."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import days
from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.downtime.uptime import Uptime
from games.play.kinds import setups
from games.play.models import DailyWord, Result, Seat
from games.play.storage import stock
from games.rules.base import Json
from games.rules.bulls import MOST_GUESSES
from games.rules.words import WordLists

PAST_DAYS = 60
_STATES = {"": "playing", Result.WIN: "solved", Result.LOSS: "lost"}


class Streak(NamedTuple):
    current: int
    best: int


def streak(user_id: int) -> Streak:
    attempts = Seat.objects.filter(user=user_id, day__isnull=False)
    return streak_of(dict(attempts.values_list("day", "result")))  # type: ignore[arg-type]


def streak_of(results: dict[date, str], uptime: Uptime | None = None) -> Streak:
    """From the result of each day's attempt. A day that can still be solved breaks nothing, and
    nor does one on which the site never ran."""
    runs: dict[date, int] = {}
    uptime = uptime or Uptime()

    def before(day: date) -> date:
        day -= days.ONE_DAY
        while runs and day not in results and day in uptime.days_off:
            day -= days.ONE_DAY
        return day

    for day in sorted(day for day, result in results.items() if result == Result.WIN):
        runs[day] = runs.get(before(day), 0) + 1
    day = days.today()
    if results.get(day, "") == "":
        day = before(day)
        if results.get(day) == "":
            day = before(day)
    return Streak(runs.get(day, 0), max(runs.values(), default=0))


def status(user: User | None) -> Json:
    day = days.today()
    attempts = list(Seat.objects.filter(user=user, day__isnull=False)) if user else []
    todays = next((seat for seat in attempts if seat.day == day), None)
    run = streak_of({seat.day: seat.result for seat in attempts if seat.day})
    first_day = DailyWord.objects.order_by("day").values_list("day", flat=True).first() or day
    return {
        "day": day.isoformat(),
        "number": (day - first_day).days + 1,
        "ms_until_next": (days.end_of(day) - timezone.now()) // timedelta(milliseconds=1),
        "game": todays.game_id if todays else None,
        "state": _STATES[todays.result] if todays else "new",
        "streak": run.current,
        "best_streak": run.best,
        "spread": _spread(day) if todays and todays.result == Result.WIN else None,
    }


def _spread(day: date) -> dict[str, int]:
    spread = Counter({**{str(turns): 0 for turns in range(1, MOST_GUESSES + 1)}, "lost": 0})
    finished = Seat.objects.filter(day=day).exclude(result="")
    for result, turns, players in finished.values_list("result", "turns").annotate(Count("pk")):
        spread[str(turns) if result == Result.WIN else "lost"] += players
    return dict(spread)


def setup_of(day: date) -> Json:
    """Drawn when the day's first player comes, so that it can't be worked out ahead.

    If editors then take it off the secrets, later players get another. Begun games keep theirs.
    """
    words = lexicon.current()
    known = DailyWord.objects.filter(day=day).first()
    if known is None:
        known = DailyWord.objects.get_or_create(day=day, defaults=_draw(words.lists))[0]
    elif not words.standing(known.secret).secrets:
        DailyWord.objects.filter(day=day, secret=known.secret).update(**_draw(words.lists))
        known.refresh_from_db()
    return {"secret": known.secret}


class PastDay(NamedTuple):
    day: date
    number: int
    state: str
    game: str | None
    """The player's latest game for that word, on its day or for practice."""


def past(user: User | None, before: date | None = None) -> tuple[list[PastDay], date | None]:
    """A page of the days whose words are no longer secret, and the `before` of the next page."""
    words = DailyWord.objects.values_list("day", flat=True)
    limit = min(before or date.max, first_open_day())
    found = list(words.filter(day__lt=limit).order_by("-day")[: PAST_DAYS + 1])
    page, first_day = found[:PAST_DAYS], words.order_by("day").first() or limit
    played = {}
    if user and page:
        labels = [day.isoformat() for day in page]
        seats = Seat.objects.filter(Q(day__in=page) | Q(game__source_id__in=labels), user=user)
        rows = seats.order_by("id").values_list("day", "game__source_id", "result", "game")
        played = {str(day or label): (_STATES[result], game) for day, label, result, game in rows}
    listed = [
        PastDay(day, (day - first_day).days + 1, *played.get(str(day), ("new", None)))
        for day in page
    ]
    return listed, page[-1] if len(found) > PAST_DAYS else None


def past_setup(day: date) -> Json:
    known = DailyWord.objects.filter(day=day, day__lt=first_open_day()).first()
    if known is None:
        raise Refusal("not_found", _("That day has no word to practise on."))
    return {"secret": known.secret}


def first_open_day() -> date:
    """The earliest whose word somebody may still be playing for."""
    yesterday = days.today() - days.ONE_DAY
    return yesterday if timezone.now() < days.lapse_of(yesterday) else days.today()


def _draw(lists: WordLists) -> Json:
    secrets = setups.secrets_of(lists)
    cycle = DailyWord.objects.aggregate(latest=Max("cycle"))["latest"] or 1
    used = set(DailyWord.objects.filter(cycle=cycle).values_list("secret", flat=True))
    unused = [secret for secret in secrets if secret not in used]
    return {"secret": stock.rng.choice(unused or secrets), "cycle": cycle if unused else cycle + 1}
