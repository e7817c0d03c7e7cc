"""This process's idle thinkers. More start when all are busy, and the spare ones retire."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from games.thinking.thinker import Thinker

KEPT = 1
SPARE_SECONDS = 120

_lock = threading.Lock()
_idle: list[tuple[Thinker, float]] = []


@contextmanager
def borrowed() -> Iterator[Thinker]:
    thinker = _last_used() or Thinker()
    try:
        yield thinker
    finally:
        with _lock:
            _idle.append((thinker, monotonic()))


def retire_spare() -> None:
    with _lock:
        while len(_idle) > KEPT and monotonic() - _idle[0][1] > SPARE_SECONDS:
            _idle.pop(0)[0].close()


def _last_used() -> Thinker | None:
    """Its tables are the likeliest to be built."""
    with _lock:
        while _idle:
            thinker = _idle.pop()[0]
            if thinker.is_alive:
                return thinker
            thinker.close()
    return None


@atexit.register
def _close_all() -> None:
    while thinker := _last_used():
        thinker.close()
