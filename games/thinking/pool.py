"""This process's thinkers. More start when all are busy, and the spare ones retire."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from games.thinking.thinker import Thinker

KEPT = 2
SPARE_SECONDS = 120

_lock = threading.Lock()
_idle: list[tuple[Thinker, float]] = []
_busy: set[Thinker] = set()


@contextmanager
def borrowed() -> Iterator[Thinker]:
    thinker = _last_used() or Thinker()
    with _lock:
        _busy.add(thinker)
        # Starting takes longest just when the site is busy, so the next one starts ahead of need.
        if len(_busy) >= KEPT and not _idle:
            _idle.append((Thinker(), monotonic()))
    try:
        yield thinker
    finally:
        with _lock:
            _busy.remove(thinker)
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
