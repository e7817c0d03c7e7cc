"""Work that a process does again and again."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.db import connection

from games.core.sql import release_connection

logger = logging.getLogger(__name__)


def repeat(name: str, work: Callable[[], None], seconds: float) -> None:
    """On a thread of its own, whatever goes wrong in between."""

    def keep_doing() -> None:
        failing = False
        while True:
            try:
                work()
                release_connection()
                failing = False
            except Exception as error:
                if not failing:
                    logger.warning("The web side's %s has stopped: %r", name, error)
                failing = True
                _drop_dead_connections()
            time.sleep(seconds)

    threading.Thread(target=keep_doing, name=name, daemon=True).start()


def one_at_a_time(work: Callable[[], object]) -> Callable[[], object]:
    """A call does nothing while another is under way in this process. So work that is slow, or
    hangs, holds one of a worker's threads and leaves the others to the clock."""
    running = threading.Lock()

    @wraps(work)
    def unless_running() -> object:
        if not running.acquire(blocking=False):
            return None
        try:
            return work()
        finally:
            running.release()

    return unless_running


def _drop_dead_connections() -> None:
    """Left to find them itself, the pool would make a request wait seconds for each one."""
    with suppress(Exception):
        connection.close()
        if pool := getattr(connection, "pool", None):
            pool.check()
