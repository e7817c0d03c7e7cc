"""/ws/games/ID: snapshots out, moves in."""

from typing import Any, ClassVar

from prometheus_client import Histogram

from games.core.payloads import read_as
from games.play import actions
from games.play.live import snapshots
from games.play.live.announcing import game_topic
from games.play.live.requests import MoveRequest
from games.play.models import Game
from games.play.storage.match import Match, load
from games.realtime import bus
from games.realtime.socket import Socket
from games.realtime.threads import in_thread
from games.rules.base import Json

CATCH_UP_SECONDS = 2
CATCH_UP_BATCH = 50
MOVE_SECONDS = Histogram("wordgames_move_seconds", "From a move on a socket to its answer")


class GameSocket(Socket):
    open: ClassVar[set["GameSocket"]] = set()

    seat: int | None = None
    version = 0  # Of the last snapshot sent.
    early: Json | None = None  # What arrived while the first snapshot was being read.

    async def opened(self) -> None:
        self.game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        self.subscribe(game_topic(self.game_id))
        first = await in_thread(self._snapshot_after, load)
        self.seat = first["seat"]
        await self._send_snapshot(first)
        if self.early:
            await self.heard("game", self.early)
            self.early = None

        GameSocket.open.add(self)
        bus.repeat(_catch_up, CATCH_UP_SECONDS)

    async def disconnect(self, code: int) -> None:
        GameSocket.open.discard(self)

    async def handle(self, message: Json) -> None:
        known = self.version
        if message.get("type") == "move":
            asked = read_as(MoveRequest, message)
            work = (actions.move, self.player(), asked.ply, asked.move)
            with MOVE_SECONDS.time():
                snapshot = await in_thread(self._snapshot_after, *work)
        elif message.get("type") == "resign":
            snapshot = await in_thread(self._snapshot_after, actions.resign, self.player())
        else:
            await super().handle(message)
            return
        # The answer doesn't wait for the bus, which may be down. A resend changes nothing, but is
        # answered too.
        if snapshot["version"] > self.version or self.version == known:
            await self._send_snapshot(snapshot)

    async def heard(self, name: str, message: Json) -> None:
        if name == "game" and not self.version:
            self.early = message
        elif name == "game" and message["common"]["version"] > self.version:
            await self._send_snapshot(snapshots.pick(message, self.seat, self.caller.origin))
        elif name == "notebook" and message["seat"] == self.seat:
            await self.send_json({"type": "notebook", "notebook": message["marks"]})

    def _snapshot_after(self, action: Any, *args: Any) -> Json:
        match: Match = action(self.game_id, *args)
        user = self.caller.user
        return snapshots.snapshot(
            match, match.seat_of(user.pk if user else None), self.caller.origin
        )

    async def _send_snapshot(self, snapshot: Json) -> None:
        self.version = snapshot["version"]
        await self.send_json({"type": "game", **snapshot})


async def _catch_up() -> None:
    """Resend what the bus lost, by comparing the sockets' versions with the database's."""
    watched = {socket.game_id for socket in GameSocket.open}
    stored = await in_thread(_versions, watched) if watched else {}
    behind = list({s.game_id for s in GameSocket.open if s.version < stored.get(s.game_id, 0)})
    for start in range(0, len(behind), CATCH_UP_BATCH):
        for message in await in_thread(_read_for_all, behind[start : start + CATCH_UP_BATCH]):
            await bus.deliver(game_topic(message["common"]["id"]), "game", message)


def _versions(game_ids: set[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "version"))


def _read_for_all(game_ids: list[str]) -> list[Json]:
    return [snapshots.for_every_audience(load(game_id)) for game_id in game_ids]
