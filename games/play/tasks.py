"""Each task names its game and ply, and does nothing if the game has moved on."""

import logging
import time

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from games.core import queueing
from games.play import actions, clock
from games.play.analysis import computer, reviews
from games.play.live import waiting
from games.play.models import Game
from games.play.storage import stock
from games.thinking import jobs

logger = logging.getLogger(__name__)

# A sweep leaves the rest to the next one, so that its own heartbeat never shows a gap.
SWEEP_SECONDS = 1.0
SWEEP_BATCH = 500


@shared_task
def sweep() -> None:
    stop = time.monotonic() + SWEEP_SECONDS
    clock.beat(clock.SWEEP)
    waiting.let_go_of_lapsed(SWEEP_BATCH)
    # A turn is lost only if the web side was still there when its time ran out.
    was_playable = Q(deadline__isnull=True)
    if web_seen_at := clock.heartbeats().get(clock.WEB):
        was_playable |= Q(deadline__lte=web_seen_at)
    due = Game.objects.filter(was_playable, due_at__lt=timezone.now()).order_by("due_at")
    for game_id, version in due.values_list("pk", "version")[:SWEEP_BATCH]:
        try:
            actions.attend(game_id, version)
        except Exception:
            logger.exception("Could not attend to game %s", game_id)
        if time.monotonic() > stop:
            break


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
