"""What follows a commit. A failure here is logged and undoes nothing: sockets compare versions
with the database, and the sweep queues again any task that was lost."""

from collections.abc import Callable, Iterable

from django.db import transaction

from games.core import queueing
from games.play.live import snapshots
from games.play.models import game_topic
from games.play.storage.match import Match
from games.realtime import bus
from games.realtime.socket import in_every_language
from games.rules.base import Json


def announce(match: Match) -> None:
    """Once committed, send each audience its snapshot, and wake the computer if it is to move."""
    publish(match)
    wake_computer(match)


def publish(match: Match) -> None:
    def send() -> None:
        bus.publish(game_topic(match.game.id), "game", snapshots.for_every_audience(match))

    transaction.on_commit(send, robust=True)


def wake_computer(match: Match) -> None:
    if match.mover and match.mover.level:
        queueing.queue("games.play.tasks.play_computer", "computer", match.game.id, match.ply)


def tell(match: Match, seats: Iterable[int], name: str, write: Callable[[], Json]) -> None:
    """Once committed, send these seats a frame of another app's, each in their own language."""
    message = {"seats": list(seats), "name": name, "versions": in_every_language(write)}
    bus.publish_on_commit(game_topic(match.game.id), "frame", message)
