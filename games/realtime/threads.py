"""Database work for sockets, on a few shared threads, with moves ahead of the rest.

Channels' default is a single thread, on which one slow query stalls every socket. More than a few
only take the interpreter from each other.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import count
from queue import Empty, PriorityQueue
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.utils import translation

from games.core.sql import release_connection

T = TypeVar("T")

THREADS = 4
GIVES_WAY_SECONDS = 0.3


class _Job(NamedTuple):
    place: tuple[float, int]
    is_urgent: bool
    language: str
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


_numbers = count()


async def in_thread(work: Callable[..., T], *args: Any, is_urgent: bool = False) -> T:
    """In the caller's language. It needs none of the rest of `sync_to_async`."""
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    place = time.monotonic() + (0 if is_urgent else GIVES_WAY_SECONDS), next(_numbers)
    language = translation.get_language() or settings.LANGUAGE_CODE
    _queue().put(_Job(place, is_urgent, language, partial(work, *args), answer))
    return await answer


def in_batches(items: Iterable[T], size: int = 300) -> Iterator[list[T]]:
    """For work on every socket, so that moves go in between."""
    whole = list(items)
    return (whole[start : start + size] for start in range(0, len(whole), size))


@cache
def _queue() -> PriorityQueue[_Job]:
    jobs: PriorityQueue[_Job] = PriorityQueue()
    for number in range(THREADS):
        threading.Thread(target=_serve, args=[jobs], name=f"socket-{number}", daemon=True).start()
    return jobs


def _serve(jobs: PriorityQueue[_Job]) -> None:
    """From one move straight to the next, a thread keeps its connection."""
    while True:
        job = jobs.get()
        with suppress(Empty):
            while _do(job) and job.is_urgent:
                job = jobs.get_nowait()
        with suppress(Exception):
            release_connection()


def _do(job: _Job) -> bool:
    """Whether it went well."""
    result = error = None
    try:
        translation.activate(job.language)
        result = None if job.answer.cancelled() else job.work()
    except Exception as raised:
        error = raised
    with suppress(RuntimeError):  # The loop has closed.
        job.answer.get_loop().call_soon_threadsafe(_settle, job.answer, result, error)
    return error is None


def _settle(answer: asyncio.Future[Any], result: Any, error: Exception | None) -> None:
    if answer.cancelled():
        return
    if error:
        answer.set_exception(error)
    else:
        answer.set_result(result)
