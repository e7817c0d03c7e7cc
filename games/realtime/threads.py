"""Database work for sockets, on a few shared threads.

Channels' default is a single thread, on which one slow query stalls every socket.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from asgiref.sync import sync_to_async

from games.core.sql import release_connection

T = TypeVar("T")

_executor = ThreadPoolExecutor(max_workers=4, thread_name_prefix="socket")


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    return await _run(work, *args)


@sync_to_async(thread_sensitive=False, executor=_executor)
def _run(work: Callable[..., Any], *args: Any) -> Any:
    try:
        return work(*args)
    finally:
        release_connection()
