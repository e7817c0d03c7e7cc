from datetime import timedelta

from django.db.models import F

from games.downtime import answers
from games.downtime.models import Outage
from games.notifications.actions import settle
from games.notifications.kinds import NotificationKind
from games.tournaments.actions import creating, weekly
from games.tournaments.formats import round_robin
from games.tournaments.models import Format, State, Tournament

# Those who came for a start may still be there for this long.
PATIENCE = timedelta(minutes=15)

answers.calendar("tournaments.WeeklyArena.time")
answers.records("tournaments.Tournament.made_at", "tournaments.Entrant.free_since")


@answers.moves(
    "tournaments.Tournament.starts_at",
    "tournaments.Tournament.ends_at",
    "tournaments.Tournament.due_at",
)
def move_tournaments(outage: Outage) -> None:
    """A start that is still ahead stays, since people have been told its hour."""
    unfinished = Tournament.objects.filter(due_at__isnull=False)
    unfinished.filter(state=State.RUNNING).update(ends_at=F("ends_at") + outage.lost)
    waiting = unfinished.filter(state=State.WAITING)
    outage.move(waiting.filter(starts_at=None), "due_at")
    for missed in waiting.filter(starts_at__lte=outage.until).select_for_update().order_by("pk"):
        assert missed.starts_at
        late = outage.until - missed.starts_at
        settle(missed.get_absolute_url(), [NotificationKind.TOURNAMENT_STARTING])
        if missed.weekly:
            if late >= missed.length:
                weekly.apply_changes(missed.weekly)  # Which puts it at its next time.
        elif missed.author_id and not _can_start(missed, late):
            missed.starts_at, missed.due_at = None, outage.until + creating.LONGEST_WAIT
            missed.save(update_fields=["starts_at", "due_at"])


def _can_start(tournament: Tournament, late: timedelta) -> bool:
    """Otherwise it would be called off, or played out with nobody there."""
    if tournament.format == Format.ROUND_ROBIN:
        return late <= PATIENCE and tournament.entrants.count() >= round_robin.FEWEST
    return late <= PATIENCE or tournament.format == Format.MARATHON
