"""Carries messages from any process to the sockets of every web process.

Each web process has one connection on which it hears from Redis the topics of its own sockets, and
no others. So a socket opens without Redis, and has nothing to restore when Redis comes back. A
message for a socket of the same process doesn't wait for Redis at all.
Messages may be lost: nothing here is the truth.
"""

import asyncio
import contextvars
import logging
import os
import threading
from collections.abc import Awaitable, Callable, Collection, Coroutine
from typing import Any, Protocol

from django.conf import settings
from django.db import transaction

from games.realtime.relay import Relay
from games.rules.base import Json

logger = logging.getLogger(__name__)


class Subscriber(Protocol):
    async def heard(self, name: str, message: Json) -> None: ...


def player_topic(user_id: int) -> str:
    return f"player:{user_id}"


class _Post:
    """Works on one event loop, in order, so that no caller ever waits for Redis."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.pid = os.getpid()
        self.relay = Relay()
        self.inbox: asyncio.Queue[Json] = asyncio.Queue()
        if settings.REDIS_URL:
            loop.call_soon_threadsafe(in_background, self.relay.keep_sending())
        loop.call_soon_threadsafe(in_background, self._keep_delivering())

    def send(self, envelope: Json) -> None:
        if settings.REDIS_URL:
            self.relay.put(envelope)  # First, since it has further to go.
        self.accept(envelope)

    def accept(self, envelope: Json) -> None:
        if envelope["topic"] in _subscribers:
            self.inbox.put_nowait(envelope)

    async def _keep_delivering(self) -> None:
        while True:
            await deliver(**await self.inbox.get())


_subscribers: dict[str, set[Subscriber]] = {}
_tasks: set[asyncio.Task[None]] = set()
_chores: set[object] = set()
_post: _Post | None = None
_post_lock = threading.Lock()
_listening: asyncio.Event | None = None


def publish(topic: str, name: str, message: Json) -> None:
    """From any thread. Never blocks."""
    global _post
    with _post_lock:
        if _post is None or _post.pid != os.getpid():
            # A worker, or a web process with no socket yet, has no loop to lend.
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="bus", daemon=True).start()
            _post = _Post(loop)
        post = _post
    post.loop.call_soon_threadsafe(post.send, {"topic": topic, "name": name, "message": message})


def publish_on_commit(topic: str, name: str, message: Json) -> None:
    transaction.on_commit(lambda: publish(topic, name, message), robust=True)


async def listen() -> None:
    """Begin to hear other processes, once. A socket calls it before it reads anything."""
    global _listening, _post
    if _listening is None:
        _listening = asyncio.Event()
        # From now on the sockets' own loop carries the messages.
        with _post_lock:
            _post = _Post(asyncio.get_running_loop())
        if settings.REDIS_URL:
            in_background(_post.relay.keep_hearing(_post.accept, _listening))
        else:
            _listening.set()
    await _listening.wait()


def hearing_since() -> float | None:
    """None while messages can't arrive. A new value means that some may have been missed."""
    if not settings.REDIS_URL:
        return 0.0
    return _post.relay.hearing_since if _post else None


def subscribe(topic: str, subscriber: Subscriber) -> None:
    if topic not in _subscribers:
        _subscribers[topic] = set()
        _follow(topic, is_wanted=True)
    _subscribers[topic].add(subscriber)


def unsubscribe(topic: str, subscriber: Subscriber) -> None:
    remaining = _subscribers.get(topic, set())
    remaining.discard(subscriber)
    if not remaining and _subscribers.pop(topic, None) is not None:
        _follow(topic, is_wanted=False)


def _follow(topic: str, *, is_wanted: bool) -> None:
    if _post and settings.REDIS_URL:
        _post.relay.follow(topic, is_wanted)


def subscribers(topic: str) -> Collection[Subscriber]:
    """Those in this process."""
    return _subscribers.get(topic, ())


async def deliver(topic: str, name: str, message: Json) -> None:
    """Hand a message to this process's subscribers."""
    for subscriber in list(subscribers(topic)):
        try:
            await subscriber.heard(name, message)
        except Exception:
            logger.exception("Could not deliver %s", name)


def in_background(work: Coroutine[Any, Any, None]) -> None:
    """Run on the current loop, apart from the socket that happened to start it."""
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    """Do a chore regularly from now on, however many sockets ask for it."""

    async def keep_doing() -> None:
        while True:
            await asyncio.sleep(seconds)
            try:
                await chore()
            except Exception as error:
                logger.warning("%s failed: %r", chore.__name__, error)

    if chore not in _chores:
        _chores.add(chore)
        in_background(keep_doing())
