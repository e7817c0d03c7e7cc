"""Database work for sockets, on a few shared threads.

Channels' default is a single thread, on which one slow query stalls every socket.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from channels.db import database_sync_to_async

T = TypeVar("T")

_executor = ThreadPoolExecutor(max_workers=4, thread_name_prefix="socket")


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    return await database_sync_to_async(work, thread_sensitive=False, executor=_executor)(*args)
