"""This process's engine processes. More start when all are busy, and the spare ones retire.

The workers of pebble and loky outlive a killed parent, and neither library lets the caller choose
the one that already has the word lists and their tables.
"""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from games.engines.slovoboy.player import warm_up
from games.rules.words import WordLists
from games.thinking.engine_process import EngineProcess, EngineProcessLost

KEPT = 2
SPARE_SECONDS = 120

_lock = threading.RLock()
_idle: list[tuple[EngineProcess, float]] = []
_busy: set[EngineProcess] = set()


@contextmanager
def borrowed() -> Iterator[EngineProcess]:
    engine = _last_used() or EngineProcess()
    with _lock:
        _busy.add(engine)
        # Starting takes longest just when the site is busy, so the next one starts ahead of need.
        if len(_busy) >= KEPT and not _idle:
            start_ahead(next((each.lists for each in _busy if each.lists), None))
    try:
        yield engine
    finally:
        with _lock:
            _busy.remove(engine)
            _idle.append((engine, monotonic()))


def start_ahead(lists: WordLists | None) -> None:
    """So that no player waits for a process to start and build its tables."""
    engine = EngineProcess()

    def build_tables() -> None:
        with suppress(EngineProcessLost):  # Its first borrower replaces it.
            engine.call(1, warm_up, lists)

    if lists:
        threading.Thread(target=build_tables, daemon=True).start()
    with _lock:
        _idle.append((engine, monotonic()))


def retire_spare() -> None:
    with _lock:
        while len(_idle) > KEPT and monotonic() - _idle[0][1] > SPARE_SECONDS:
            _idle.pop(0)[0].close()


def _last_used() -> EngineProcess | None:
    """Its tables are the likeliest to be built."""
    with _lock:
        while _idle:
            engine = _idle.pop()[0]
            if engine.is_alive:
                return engine
            engine.close()
    return None


@atexit.register
def _close_all() -> None:
    while engine := _last_used():
        engine.close()
