"""The channel layer, as the bus uses it: one group that every web process is in."""

import asyncio
import logging
import time
import uuid
from collections.abc import Callable
from contextlib import suppress

from channels.layers import get_channel_layer

from games.rules.base import Json

logger = logging.getLogger(__name__)

GROUP = "site"
BACKLOG, BATCH = 10_000, 100
PROBE_SECONDS = 2
DEAF_AFTER = 5


class Relay:
    """Lives on one event loop. What it can't send is dropped."""

    def __init__(self) -> None:
        self.name = uuid.uuid4().hex
        self.layer = get_channel_layer()
        self.waiting: asyncio.Queue[Json] = asyncio.Queue(BACKLOG)
        self.heard_at = 0.0

    def put(self, envelope: Json) -> None:
        with suppress(asyncio.QueueFull):
            self.waiting.put_nowait(envelope)

    async def keep_sending(self) -> None:
        while True:
            # Whatever gathered during one send goes in the next, so a busy loop keeps up.
            batch = [await self.waiting.get()]
            while len(batch) < BATCH and not self.waiting.empty():
                batch.append(self.waiting.get_nowait())
            try:
                await self._send(batch)
            except Exception as error:
                logger.warning("Dropped %d messages: %s", len(batch), error)

    async def keep_hearing(self, accept: Callable[[Json], None], tried: asyncio.Event) -> None:
        """Hands over what other processes send. `tried` is set once joining has worked or not."""
        while True:
            try:
                channel = await self.layer.new_channel()
                await self.layer.group_add(GROUP, channel)
                tried.set()
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._receive(channel, accept))
                    both.create_task(self._probe(channel))
            except* Exception as errors:
                logger.warning("Not hearing from other processes: %s", errors.exceptions[0])
            tried.set()
            with suppress(Exception):
                await self.layer.flush()  # Closes this process's connections, and nothing more.
            await asyncio.sleep(1)

    async def _send(self, batch: list[Json]) -> None:
        await self.layer.group_send(GROUP, {"type": "batch", "from": self.name, "batch": batch})

    async def _receive(self, channel: str, accept: Callable[[Json], None]) -> None:
        while True:
            parcel = await self.layer.receive(channel)
            self.heard_at = time.monotonic()
            if parcel["from"] != self.name:
                for envelope in parcel["batch"]:
                    accept(envelope)

    async def _probe(self, channel: str) -> None:
        """A subscription can die without a sound, so we listen for our own voice."""
        self.heard_at = time.monotonic()
        while time.monotonic() - self.heard_at < DEAF_AFTER:
            await self.layer.group_add(GROUP, channel)  # The in-memory layer forgets its members.
            await self._send([])
            await asyncio.sleep(PROBE_SECONDS)
        raise TimeoutError("The subscription has gone silent")
