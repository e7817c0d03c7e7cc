"""/ws/games/ID: snapshots out, moves in."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qs

from prometheus_client import Histogram

from accounts.models import User
from games.core.payloads import read_as
from games.core.refusals import Refusal
from games.core.sql import many
from games.play import actions
from games.play.live import snapshots, waiting
from games.play.live.requests import MoveRequest, VisibilityRequest
from games.play.models import Game, game_topic, offer_topic
from games.play.storage.match import Match, load_for
from games.realtime import bus, load
from games.realtime.feeds import Feed
from games.realtime.socket import Frames, Socket
from games.realtime.threads import in_batches, in_thread
from games.rules.base import Json

BATCH = 50
MOVE_SECONDS = Histogram("wordgames_move_seconds", "From a move on a socket to its answer")


class Viewer(NamedTuple):
    game_id: str
    user: User | None
    origin: str
    is_hidden: bool


class GameSocket(Socket):
    role: snapshots.Audience = None
    # From the last snapshot sent.
    seat: int | None = None
    version = 0
    stakes = waiting.Stakes()
    # The latest news that a spectator is yet to get, at the feed's next round.
    put_off: Json | None = None

    async def opened(self) -> None:
        self.game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        self.is_hidden = parse_qs(self.scope.get("query_string", b"")).get(b"hidden") == [b"1"]
        self.subscribe(game_topic(self.game_id))
        self.feed = self.follow(GameFeed.of(), at_once=False)
        await self.feed.greet(self)

    @property
    def audience(self) -> Viewer:
        return Viewer(self.game_id, self.caller.user, self.caller.origin, self.is_hidden)

    def present_at(self) -> list[str]:
        """Once both have opened a live game between people, nothing hangs on their being here."""
        topics = [offer_topic(self.game_id)] if self.stakes.has_offer else []
        return [game_topic(self.game_id), *topics] if self._is_looking else topics

    @property
    def _is_looking(self) -> bool:
        return not self.is_hidden and (self.stakes.is_pausable or self.stakes.may_be_away)

    async def disconnect(self, code: int) -> None:
        with suppress(Exception):  # The presence lapses by itself in a few seconds.
            await self._look_away()

    async def on_move(self, message: Json) -> None:
        asked, user = read_as(MoveRequest, message), self.player()
        with MOVE_SECONDS.time():
            await self._answer(lambda: actions.move(self.game_id, user, asked.ply, asked.move))

    async def on_resign(self, message: Json) -> None:
        await self._answer(partial(actions.resign, self.game_id, self.player()))

    async def on_visibility(self, message: Json) -> None:
        if read_as(VisibilityRequest, message).hidden:
            await self._look_away()
        elif self.is_hidden:
            self.is_hidden = False
            await self.feed.greet(self)
            await self.appear()

    async def heard_game(self, message: Json) -> None:
        """Most messages carry every audience's snapshot, and so save the reading."""
        if self.version and self.role is None and load.is_behind():
            self.put_off = message  # Players come first.
        else:
            await self.catch_up(message)

    async def catch_up(self, message: Json) -> None:
        self.put_off = None
        if message["common"]["version"] <= self.version:
            return
        if self.version and "audiences" in message:
            await self._send(snapshots.pick(message, self.role, self.caller.origin))
        else:
            self.feed.mark(self)

    async def heard_notebook(self, message: Json) -> None:
        if message["seat"] == self.seat:
            await self.send_json({"type": "notebook", "notebook": message["marks"]})

    async def heard_frame(self, message: Json) -> None:
        if self.seat in message["seats"]:
            await self.send_in_own_language(message["name"], message["versions"])

    async def show(self, frames: Frames) -> None:
        self.role = frames["reader"]["role"]
        if frames["game"]["version"] > self.version:
            await self._send(frames["game"])

    async def _answer(self, act: Callable[[], Match]) -> None:
        """This process has usually told the socket by now, with no wait for Redis. A resend changes
        nothing, but is answered too."""
        known, user, origin = self.version, self.caller.user, self.caller.origin
        match = await in_thread(act, is_urgent=True)
        if self.version < match.game.version or self.version == known:
            snapshot = await in_thread(snapshots.for_player, match, user, origin, is_urgent=True)
            if snapshot["version"] > self.version or self.version == known:
                await self._send(snapshot)

    async def _send(self, snapshot: Json) -> None:
        self.version, self.seat = snapshot["version"], snapshot["seat"]
        if self.role is not None:
            self.stakes = waiting.Stakes.in_(snapshot)
        await self.send_json({"type": "game", **snapshot})

    async def _look_away(self) -> None:
        """A tab in another process will say within seconds that the player is still here."""
        was_looking, self.is_hidden = self._is_looking, True
        tabs = bus.subscribers(bus.player_topic(self.player().pk)) if was_looking else ()
        same = (tab for tab in tabs if isinstance(tab, GameSocket) and tab.version)
        if was_looking and not any(tab.game_id == self.game_id and tab._is_looking for tab in same):
            await in_thread(waiting.leave, self.game_id, self.player().pk)


class GameFeed(Feed[GameSocket]):
    """Of all games. A socket is behind if its version is older than the database's."""

    shortest_pause = rest = 0

    async def due(self) -> Iterable[GameSocket]:
        behind = []
        for sockets in in_batches(self.sockets):
            stored = await in_thread(_versions, {socket.game_id for socket in sockets})
            for socket in sockets:
                if socket.put_off:
                    await socket.catch_up(socket.put_off)
                is_awaited = socket.stakes.is_awaited and not socket.is_hidden
                if is_awaited or socket.version < stored.get(socket.game_id, 0):
                    behind.append(socket)
        return behind

    async def work(self, sockets: set[GameSocket]) -> None:
        """A few at a time, since after an outage every one is behind."""
        for batch in in_batches(sockets, BATCH):
            await super().work(set(batch))

    def read(self, viewers: set[Viewer]) -> dict[Viewer, Frames | Refusal]:
        return {viewer: _read_for(*viewer) for viewer in viewers}


def _versions(game_ids: set[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=many(game_ids)).values_list("pk", "version"))


def _read_for(game_id: str, user: User | None, origin: str, is_hidden: bool) -> Frames | Refusal:
    """To be shown a game that waits for you is to arrive."""
    try:
        match = load_for(game_id, user)
    except Refusal as refusal:
        return refusal
    role = snapshots.audience_of(match, user)
    is_awaited = role in match.game.waiting_for or (role is not None and match.is_paused)
    if user and is_awaited and not is_hidden:
        match = waiting.arrive(game_id, user.pk)
    return {"reader": {"role": role}, "game": snapshots.for_player(match, user, origin)}
