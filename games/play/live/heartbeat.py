"""The web side's heartbeat. It has a thread because Daphne runs nothing until a request comes."""

import logging
import threading
import time
from contextlib import suppress

from django.db import connection

from games.play import clock

logger = logging.getLogger(__name__)

EVERY_SECONDS = 0.5


def start() -> None:
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def _keep_beating() -> None:
    failing = False
    while True:
        try:
            clock.beat(clock.WEB)
            if connection.vendor != "sqlite":
                connection.close()  # Back to the pool, where it may be the only one.
            failing = False
        except Exception as error:
            if not failing:
                logger.warning("The web side's heartbeat has stopped: %r", error)
            failing = True
            _drop_dead_connections()
        time.sleep(EVERY_SECONDS)


def _drop_dead_connections() -> None:
    """Left to find them itself, the pool would make a request wait seconds for each one."""
    with suppress(Exception):
        connection.close()
        if pool := getattr(connection, "pool", None):
            pool.check()
