from datetime import timedelta

from django.db.models import Case, F, Value, When
from django.db.models.functions import Least

from games.downtime import answers
from games.downtime.models import Outage
from games.play import clock
from games.play.models import SLOW_SECONDS, Game

answers.calendar("play.DailyWord.day", "play.Game.day", "play.Seat.day")
answers.records(
    "play.Game.started_at", "play.Game.ended_at", "play.Heartbeat.at", "play.Heartbeat.made_up_at"
)
answers.leases("play.Review.queued_at")


@answers.moves("play.Game.deadline", "play.Game.due_at", first=True)
def move_games(outage: Outage) -> None:
    """A live turn gains nothing here: `clock.beat` starts it anew."""
    _move_slow_turns(outage)
    _move_unclocked(outage)


def _move_slow_turns(outage: Outage) -> None:
    slow = Game.objects.filter(due_at__isnull=False, deadline__isnull=False)
    slow = slow.filter(turn_seconds__gte=SLOW_SECONDS)
    for seconds in list(slow.values_list("turn_seconds", flat=True).distinct()):
        whole = outage.until + timedelta(seconds=seconds)  # For a turn that began in the outage.
        slow.filter(turn_seconds=seconds).update(
            deadline=Least(F("deadline") + outage.lost, whole),
            due_at=Least(F("due_at") + outage.lost, whole + clock.GRACE),
            version=F("version") + 1,
        )


def _move_unclocked(outage: Outage) -> None:
    """The computer's tasks may have gone down with the rest, so the sweep queues them at once."""
    unclocked = outage.touches(Game.objects.filter(deadline=None, day=None), "due_at")
    # Chosen in the update itself, which PostgreSQL works out again after waiting for a move's lock:
    # a person's turn must not fall due.
    unclocked.update(
        due_at=Case(
            When(clock.IS_COMPUTERS_TURN, then=Least("due_at", Value(outage.until))),
            default=Least(F("due_at") + outage.lost, outage.until + clock.ABANDONED_AFTER),
        )
    )
