"""What follows a commit. A failure here is logged and undoes nothing: sockets compare versions
with the database, and the sweep queues again any task that was lost."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from celery import current_app
from django.db import transaction

from games.play import snapshots
from games.play.live import bus
from games.play.match import Match

logger = logging.getLogger(__name__)

# A frozen Redis takes a second to fail, which no move should wait for.
_courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="courier")


def announce(match: Match) -> None:
    """Once committed, send each audience its snapshot, and wake the computer if it is to move."""

    def send() -> None:
        bus.publish(bus.game_topic(match.game.id), "game", snapshots.for_every_audience(match))

    transaction.on_commit(send, robust=True)
    wake_computer(match)


def wake_computer(match: Match) -> None:
    if match.mover and match.mover.level:
        queue("games.play.tasks.play_computer", "computer", match.game.id, match.ply)


def queue(task: str, queue_name: str, *args: str | int) -> None:
    """By name, because the tasks import the actions that queue them."""

    def send() -> None:
        try:
            current_app.send_task(task, args, queue=queue_name)
        except Exception as error:
            logger.warning("Could not queue %s%r: %s", task, args, error)

    def hand_over() -> None:
        with suppress(RuntimeError):  # The process is ending.
            _courier.submit(send)

    transaction.on_commit(hand_over)
