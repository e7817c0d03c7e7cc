"""The web side's heartbeats. They have threads because Daphne runs nothing until a request."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import connection

from games.play import clock
from games.play.live import door

logger = logging.getLogger(__name__)

EVERY_SECONDS = 0.5


def start() -> None:
    address = settings.SITE_URL
    _repeat("heartbeat", partial(clock.beat, clock.WEB), EVERY_SECONDS)
    _repeat("old door", partial(door.forget_other_than, address), door.FORGET_EVERY_SECONDS)
    if address:
        _repeat("door", door.Door(address).try_it, door.EVERY_SECONDS)


def _repeat(name: str, work: Callable[[], None], seconds: float) -> None:
    def keep_doing() -> None:
        failing = False
        while True:
            try:
                work()
                if connection.vendor != "sqlite":
                    connection.close()  # Back to the pool, where it may be the only one.
                failing = False
            except Exception as error:
                if not failing:
                    logger.warning("The web side's %s has stopped: %r", name, error)
                failing = True
                _drop_dead_connections()
            time.sleep(seconds)

    threading.Thread(target=keep_doing, name=name, daemon=True).start()


def _drop_dead_connections() -> None:
    """Left to find them itself, the pool would make a request wait seconds for each one."""
    with suppress(Exception):
        connection.close()
        if pool := getattr(connection, "pool", None):
            pool.check()
