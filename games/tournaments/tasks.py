import logging

from celery import shared_task
from django.utils import timezone

from games.core.chores import one_at_a_time
from games.core.damage import readable
from games.play import clock
from games.tournaments.actions import running, weekly

logger = logging.getLogger(__name__)


@shared_task
@one_at_a_time
def attend() -> None:
    due = readable(running.due())
    # While players can't reach the site, none is paired and no arena ends.
    for tournament in due if due and not clock.has_gap(timezone.now()) else ():
        try:
            running.advance(tournament)
        except Exception:
            logger.exception("Could not attend to tournament %s", tournament.id)


@shared_task
def schedule_weekly() -> None:
    weekly.schedule_all()
