"""Sockets that all watch one changing thing, such as a tournament.

A web process reads the thing once for all its sockets, again and again while there are any, and
sends each its own frame whenever that differs. So nothing depends on a message arriving, and a busy
room costs a watcher no more frames than a quiet one.
"""

import asyncio
import logging
import time
from typing import ClassVar

from accounts.models import User
from games.core.refusals import Refusal
from games.realtime import bus
from games.realtime.socket import Socket
from games.realtime.threads import in_thread
from games.rules.base import Json

logger = logging.getLogger(__name__)

LONGEST_PAUSE = 2.0

Frames = dict[int | None, Json]
"""By player's id, with None for strangers. One who has no frame may no longer watch."""


class RoomSocket(Socket):
    frame_type: ClassVar[str]
    shortest_pause: ClassVar[float] = 0.5
    rooms: ClassVar[dict[tuple[str, str], set["RoomSocket"]]] = {}

    shown: Json | None = None

    @staticmethod
    def read(room_id: str, users: list[User | None]) -> Frames:
        """On a database thread."""
        raise NotImplementedError

    @staticmethod
    def missing() -> Refusal:
        raise NotImplementedError

    async def opened(self) -> None:
        self.room = (self.frame_type, self.scope["url_route"]["kwargs"]["room_id"])
        frames = await in_thread(self.read, self.room[1], [self.caller.user])
        if not frames:
            raise self.missing()
        await self._show(frames)
        if self.room not in self.rooms:
            self.rooms[self.room] = set()
            bus.in_background(self._keep_reading(self.room))
        self.rooms[self.room].add(self)

    async def disconnect(self, code: int) -> None:
        self.rooms.get(getattr(self, "room", ("", "")), set()).discard(self)

    async def _show(self, frames: Frames) -> None:
        frame = frames.get(self.caller.user.pk if self.caller.user else None)
        if frame is None:
            await self.close(4000 + self.missing().status)
        elif frame != self.shown:
            self.shown = frame
            await self.send_json({"type": self.frame_type, **frame})

    @classmethod
    async def _keep_reading(cls, room: tuple[str, str]) -> None:
        pause = cls.shortest_pause
        while True:
            await asyncio.sleep(pause)
            sockets = list(cls.rooms[room])
            if not sockets:
                del cls.rooms[room]
                return
            began = time.monotonic()
            try:
                frames = await in_thread(cls.read, room[1], [each.caller.user for each in sockets])
                for socket in sockets:
                    await socket._show(frames)
                    await asyncio.sleep(0)  # Moves go between one watcher and the next.
            except Exception as error:
                logger.warning("Could not read %s %s: %r", *room, error)
            # However large the room is, it leaves most of the process's time to the games.
            pause = min(max(cls.shortest_pause, 4 * (time.monotonic() - began)), LONGEST_PAUSE)
