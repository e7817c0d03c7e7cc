"""How the rest of the site has thinking done.

A Celery task hands its work to `later`, and that work calls engines through `run`. A request that
needs its answer now calls `ask`. Each kind of work waits in a lane of its own, so that reviews
never delay moves. What waits there may be lost with the process, like any task.
"""

import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from django.core.cache import cache

from games.core import refusals
from games.core.sql import release_connection
from games.thinking import pool
from games.thinking.engine_process import LONGEST_SECONDS, EngineProcessLost
from games.thinking.fair_queue import FairQueue, Job

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 20
"""How long a request waits for its answer."""

_effort: ContextVar[float | None] = ContextVar("effort", default=None)


class Lane:
    def __init__(self, name: str, width: int) -> None:
        self._name = name
        self._queue = FairQueue(width)
        self._lock = threading.Lock()
        self._threads = ThreadPoolExecutor(width + 1, thread_name_prefix=name)

    def add(self, job: Job) -> None:
        with self._lock:
            self._queue.add(job)
            self._start_jobs()

    def _start_jobs(self) -> None:
        while job := self._queue.take():
            try:
                self._threads.submit(self._do, job, self._queue.effort())
            except RuntimeError:  # The process is ending.
                return

    def _do(self, job: Job, effort: float) -> None:
        _effort.set(effort)
        try:
            job.work()
        except Exception:
            logger.exception("Could not finish %s", job.key)
        finally:
            with self._lock:
                self._queue.finish(job)
                self._start_jobs()
            release_connection()
            pool.retire_spare()
            cache.set(f"backlog:{self._name}", len(self._queue), LONGEST_SECONDS)


_asked = Lane("asked", 2)
_lanes: dict[str, Lane] = {}


def open_lanes(width: int) -> None:
    """A worker calls this as it starts. Until then, `later` does its work on the spot."""
    widths = {"computer": width, "slow": width, "stock": 1}
    _lanes.update({name: Lane(name, size) for name, size in widths.items() if name not in _lanes})


def backlog(lane: str) -> int:
    """How many jobs wait in the worker that last reported, which may be another process."""
    return int(cache.get(f"backlog:{lane}", 0))


def later(
    lane: str, key: Hashable, owner: Hashable, work: Callable[[], object], *, quick: bool = False
) -> None:
    """Do `work`, which may use the database, when its owner's turn comes.

    It is dropped if a job with this key already waits or runs. `quick` work passes the rest.
    """
    if _lanes:
        _lanes[lane].add(Job(key, owner, work, quick))
    else:
        work()


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call an engine: in an engine process if this is a job in a lane, and otherwise here.

    The function is a module's own and needs no Django. Its arguments and answer can be pickled.
    """
    effort = _effort.get()
    if effort is None:
        return function(*args, **kwargs)
    release_connection()
    with pool.borrowed() as engine:
        answer: T = engine.call(effort, function, *args, **kwargs)
    return answer


def ask(owner: Hashable, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Wait for the owner's turn, then `run`. Refuses as `unavailable` if no answer comes.

    Call it outside any transaction, whose locks would be held meanwhile.
    """
    answer: Future[T] = Future()

    def work() -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(run(function, *args, **kwargs))
            except Exception as error:
                answer.set_exception(error)

    release_connection()
    _asked.add(Job(answer, owner, work))
    try:
        return answer.result(PATIENCE_SECONDS)
    except (TimeoutError, EngineProcessLost) as error:
        answer.cancel()
        logger.warning("No answer from %s: %r", function.__name__, error)
        raise refusals.unavailable() from error
