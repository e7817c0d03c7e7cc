"""Work that a web process does for many sockets at once."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar, Generic, Self, TypeVar
from weakref import WeakValueDictionary

from games.realtime import bus, load

logger = logging.getLogger(__name__)

S = TypeVar("S")

LONGEST_PAUSE, PAUSE_WHEN_BEHIND = 2.0, 8.0

_in_use: WeakValueDictionary[tuple[type, str], Any] = WeakValueDictionary()


class Rounds(Generic[S]):
    """Does `work` soon for a socket that has been marked, and regularly for those that are `due`.
    A message on `topic` marks them all."""

    every: ClassVar[float] = 2.0
    shortest_pause: ClassVar[float] = 0.25
    # So many times as long as a round took, which leaves most of the process's time to the games.
    rest: ClassVar[float] = 4
    # No clock depends on it, so it gives way when the process is behind.
    can_wait: ClassVar[bool] = False
    topic: str | None = None

    def __init__(self, key: str) -> None:
        self.key = key
        self.sockets: set[S] = set()
        self._marked: set[S] = set()
        self._wanted = asyncio.Event()
        self._is_running = self._are_all_marked = False

    @classmethod
    def of(cls, key: str = "") -> Self:
        """The process's one of this class, or its one for this club, challenge or tournament."""
        return _in_use.get((cls, key)) or _in_use.setdefault((cls, key), cls(key))

    async def work(self, sockets: set[S]) -> None:
        raise NotImplementedError

    async def due(self) -> Iterable[S]:
        return self.sockets

    def add(self, socket: S) -> None:
        self.sockets.add(socket)
        if not self._is_running:
            self._is_running = True
            if self.topic:
                bus.subscribe(self.topic, self)
            bus.in_background(self._keep_working())

    def mark(self, socket: S) -> None:
        self._marked.add(socket)
        self._wanted.set()

    async def heard(self, name: str, message: object) -> None:
        self._are_all_marked = True
        self._wanted.set()

    async def _keep_working(self) -> None:
        regular_at = time.monotonic() + self.every
        while self.sockets:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), regular_at - time.monotonic())
            self._wanted.clear()
            began = time.monotonic()
            if is_regular := began >= regular_at:
                regular_at = began + self.every
            await self._work_once(is_regular)
            rest = self.rest * (time.monotonic() - began)
            if self.can_wait and load.is_behind():
                await asyncio.sleep(PAUSE_WHEN_BEHIND)
            await asyncio.sleep(min(max(self.shortest_pause, rest), LONGEST_PAUSE))
        self._is_running = False
        if self.topic:
            bus.unsubscribe(self.topic, self)

    async def _work_once(self, is_regular: bool) -> None:
        chosen = set(self.sockets) if self._are_all_marked else self._marked
        self._marked, self._are_all_marked = set(), False
        try:
            if is_regular:
                chosen.update(await self.due())
            if chosen := chosen & self.sockets:
                await self.work(chosen)
        except Exception as error:
            logger.warning("A round of %s %s failed: %r", type(self).__name__, self.key, error)
            self._marked |= chosen
