"""Database work for sockets, on a few shared threads.

Channels' default is a single thread, on which one slow query stalls every socket.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from games.core.sql import release_connection

T = TypeVar("T")

_executor = ThreadPoolExecutor(max_workers=4, thread_name_prefix="socket")


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    """In the caller's language. It needs none of the rest of `sync_to_async`."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_executor, copy_context().run, _run, work, *args)


def _run(work: Callable[..., T], *args: Any) -> T:
    try:
        return work(*args)
    finally:
        release_connection()
