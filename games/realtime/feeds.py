"""The one way in which a socket stays current.

A feed is a function from audiences to frames. A web process reads it for all its sockets at once,
when the bus says that something has changed, and sends each socket the frames that are new to it.
The bus may lose a message, so a feed also finds out regularly which sockets may be behind.
"""

import asyncio
import time
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from accounts.models import User
from games.core.refusals import Refusal
from games.realtime import bus
from games.realtime.rounds import Rounds
from games.realtime.socket import Frames, Socket
from games.realtime.threads import in_thread

S = TypeVar("S", bound=Socket)

Readings = Mapping[User | None, Frames | Refusal]

REREAD_SECONDS = 20
SHOWN_AT_ONCE = 20


def changed(*topics: str) -> None:
    """Once committed, whoever follows these topics reads again."""
    for topic in topics:
        bus.publish_on_commit(topic, "changed", {})


def players_changed(*user_ids: int | None) -> None:
    """Their own challenges, games or notifications have."""
    changed(*map(bus.player_topic, filter(None, user_ids)))


class Feed(Rounds[S]):
    def read(self, audiences: set[Any]) -> Mapping[Any, Frames | Refusal]:
        """On a database thread. A refusal closes that audience's sockets."""
        raise NotImplementedError

    async def greet(self, socket: S) -> None:
        """Its first frames, with no wait for a round. Raises a refusal, which it is then sent."""
        [found] = (await in_thread(self.read, {socket.audience})).values()
        if isinstance(found, Refusal):
            raise found
        await socket.show(found)

    async def work(self, sockets: set[S]) -> None:
        audiences = {socket: socket.audience for socket in sockets}
        readings = await in_thread(self.read, set(audiences.values()))
        for number, (socket, audience) in enumerate(audiences.items(), 1):
            if isinstance(found := readings[audience], Refusal):
                await socket.close(4000 + found.status)
            elif socket in self.sockets:
                await socket.show(found)
            if number % SHOWN_AT_ONCE == 0:
                await asyncio.sleep(0)  # Moves go in between.


class AnnouncedFeed(Feed[S]):
    """For what seldom changes, and is announced whenever it does. All is read again now and then,
    and in every round while the bus is down."""

    hearing_since: float | None = None
    read_at = 0.0

    async def due(self) -> Iterable[S]:
        since, now = bus.hearing_since(), time.monotonic()
        if (
            since is not None
            and since == self.hearing_since
            and now < self.read_at + REREAD_SECONDS
        ):
            return ()
        self.hearing_since, self.read_at = since, now
        return self.sockets
