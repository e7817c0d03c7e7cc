"""The web side's heartbeats. They have threads because Daphne runs nothing until a request."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.backends.signals import connection_created
from django.utils import timezone

from games.core.chores import repeat
from games.play import clock
from games.play.live import address_probe
from games.realtime import load
from games.realtime.threads import in_thread

EVERY_SECONDS, CATCH_UP_SECONDS = 0.5, 5

Application = Callable[[Any, Any, Any], Awaitable[None]]

# By the wall clock, since the monotonic one stands still while a laptop sleeps.
_beaten_at = datetime.min.replace(tzinfo=UTC)


def start() -> None:
    address = settings.SITE_URL
    connection_created.connect(beat_if_late)
    repeat("heartbeat", _beat, EVERY_SECONDS)
    repeat("lateness", load.share, EVERY_SECONDS)
    repeat("catching up", clock.catch_up, CATCH_UP_SECONDS)
    repeat(
        "old probe",
        partial(address_probe.forget_other_than, address),
        address_probe.FORGET_EVERY_SECONDS,
    )
    if address:
        repeat("probe", address_probe.Probe(address).check, address_probe.EVERY_SECONDS)


def beat_if_late(**signal: Any) -> None:
    """Each request takes a connection first. One that comes after an outage, and before the
    heartbeat's thread has woken, would otherwise read deadlines that are yet to be moved."""
    if _is_late():
        _beat()


def ahead_of_sockets(application: Application) -> Application:
    """The same for each of a socket's messages on SQLite, where its threads keep connections."""

    async def wrapped(scope: Any, receive: Any, send: Any) -> None:
        async def receive_in_time() -> Any:
            event = await receive()
            if _is_late():
                with suppress(Error):  # The socket has its own answer to that.
                    await in_thread(beat_if_late)
            return event

        await application(scope, receive_in_time, send)

    return wrapped if connection.vendor == "sqlite" else application


def _is_late() -> bool:
    return timezone.now() - _beaten_at > clock.LONGEST_GAP


def _beat() -> None:
    global _beaten_at
    began = timezone.now()
    clock.beat(clock.WEB)
    _beaten_at = began
