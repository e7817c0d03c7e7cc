"""Carries messages from any process to the sockets of every web process.

Each web process holds one subscription to the channel layer and hands messages to its own sockets
by topic. So a socket opens without Redis, costs Redis nothing, and has nothing to restore when
Redis comes back. Messages may be lost: nothing here is the truth.
"""

import asyncio
import contextvars
import logging
import os
import threading
from collections.abc import Collection, Coroutine
from contextlib import suppress
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.db import transaction

from games.rules.base import Json

logger = logging.getLogger(__name__)

GROUP = "site"
BACKLOG = 10_000


class Subscriber(Protocol):
    async def deliver(self, name: str, message: Json) -> None: ...


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def player_topic(user_id: int) -> str:
    return f"player:{user_id}"


class _Outbox:
    """Sends in order from one event loop, so that no caller ever waits for Redis."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.pid = os.getpid()
        self.queue: asyncio.Queue[Json] = asyncio.Queue()
        loop.call_soon_threadsafe(in_background, self._send_all())

    def put(self, envelope: Json) -> None:
        if self.queue.qsize() < BACKLOG:
            self.loop.call_soon_threadsafe(self.queue.put_nowait, envelope)

    async def _send_all(self) -> None:
        layer = get_channel_layer()
        while True:
            envelope = await self.queue.get()
            try:
                await layer.group_send(GROUP, envelope)
            except Exception as error:
                logger.warning("Dropping %d messages: %r", self.queue.qsize() + 1, error)
                while not self.queue.empty():
                    self.queue.get_nowait()


_subscribers: dict[str, set[Subscriber]] = {}
_tasks: set[asyncio.Task[None]] = set()
_outbox: _Outbox | None = None
_outbox_lock = threading.Lock()
_listening: asyncio.Event | None = None


def publish(topic: str, name: str, message: Json) -> None:
    """From any thread. Never blocks."""
    global _outbox
    with _outbox_lock:
        if _outbox is None or _outbox.pid != os.getpid():
            # A worker, or a web process with no socket yet, has no loop to lend.
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="bus", daemon=True).start()
            _outbox = _Outbox(loop)
    _outbox.put({"type": name, "topic": topic, "message": message})


def publish_on_commit(topic: str, name: str, message: Json) -> None:
    transaction.on_commit(lambda: publish(topic, name, message), robust=True)


async def listen() -> None:
    """Join the channel layer, once a process. A socket calls it before it reads anything."""
    global _listening, _outbox
    if _listening is None:
        _listening = asyncio.Event()
        # The in-memory layer wakes the server's loop only if that same loop sends.
        with _outbox_lock:
            _outbox = _Outbox(asyncio.get_running_loop())
        in_background(_receive_all(_listening))
    await _listening.wait()


def subscribe(topic: str, subscriber: Subscriber) -> None:
    _subscribers.setdefault(topic, set()).add(subscriber)


def unsubscribe(topic: str, subscriber: Subscriber) -> None:
    remaining = _subscribers.get(topic, set())
    remaining.discard(subscriber)
    if not remaining:
        _subscribers.pop(topic, None)


def subscribers(topic: str) -> Collection[Subscriber]:
    """Those in this process."""
    return _subscribers.get(topic, ())


async def deliver(topic: str, name: str, message: Json) -> None:
    """Hand a message to this process's subscribers."""
    for subscriber in list(subscribers(topic)):
        try:
            await subscriber.deliver(name, message)
        except Exception:
            logger.exception("Could not deliver %s", name)


def in_background(work: Coroutine[Any, Any, None]) -> None:
    """Run on the current loop, apart from the socket that happened to start it."""
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def _receive_all(tried: asyncio.Event) -> None:
    layer = get_channel_layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            tried.set()
            # Joined anew each hour, since the in-memory layer forgets a member after a day.
            with suppress(TimeoutError):
                async with asyncio.timeout(3600):
                    while True:
                        envelope = await layer.receive(channel)
                        await deliver(envelope["topic"], envelope["type"], envelope["message"])
            await layer.group_discard(GROUP, channel)
        except Exception as error:
            logger.warning("Not hearing from other processes: %r", error)
            tried.set()
            await asyncio.sleep(1)
