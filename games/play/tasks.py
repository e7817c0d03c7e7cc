"""Each task names its game and ply, and does nothing if the game has moved on."""

import logging
import time

from celery import shared_task
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.core import queueing
from games.core.chores import one_at_a_time
from games.play import actions, clock, computer
from games.play.learning import reviews
from games.play.live import waiting
from games.play.models import Game
from games.play.storage import stock
from games.thinking import jobs

logger = logging.getLogger(__name__)

# A sweep leaves the rest to the next one, so that its own heartbeat never shows a gap.
SWEEP_SECONDS = 1.0
SWEEP_BATCH = 500
# For each so many games that are due, one more worker is called on to help.
A_WORKERS_SHARE, MOST_HELPERS = 50, 16


@shared_task
def sweep() -> None:
    clock.beat(clock.SWEEP)
    waiting.let_go_of_deserted(SWEEP_BATCH)
    count = _due()[: A_WORKERS_SHARE * MOST_HELPERS].count()
    for _helper in range(count // A_WORKERS_SHARE):
        queueing.queue("games.play.tasks.attend_due", "clock")
    if count:
        attend_due()


@shared_task
@one_at_a_time
def attend_due() -> None:
    """Each worker takes the earliest game that nobody holds."""
    stop = time.monotonic() + SWEEP_SECONDS
    due = _due().select_for_update(skip_locked=True, no_key=True).values_list("pk", "version")
    while time.monotonic() < stop:
        with transaction.atomic():
            if not (found := due.first()):
                break
            try:
                actions.handle_due(*found)
            except Exception:
                logger.exception("Could not attend to game %s", found[0])
                due = due.exclude(pk=found[0])


def _due() -> QuerySet[Game]:
    due = Game.objects.filter(due_at__lt=timezone.now()).order_by("due_at")
    # A turn or a game is lost only if players could still reach the site when its time ran out.
    if reached_at := clock.last_reached():
        unclocked = Q(due_at__lte=reached_at) | Q(day__isnull=False) | Q(clock.IS_COMPUTERS_TURN)
        return due.filter(Q(deadline__lte=reached_at) | Q(unclocked, deadline=None))
    return due.filter(deadline__isnull=True)


@shared_task
def play_computer(game_id: str, ply: int) -> None:
    computer.line_up(game_id, ply)


@shared_task
def review(game_id: str, asker: str = "") -> None:
    reviews.line_up(game_id, asker)


@shared_task
def restock(turn: int = 0) -> None:
    """Each deal queues the next. Turns alternate, or it would be dropped as this one's twin."""

    def deal() -> None:
        if stock.add_one():
            queueing.queue("games.play.tasks.restock", "slow", 1 - turn)

    jobs.later("stock", ("restock", turn), None, deal)
