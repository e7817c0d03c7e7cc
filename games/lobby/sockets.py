"""/ws/notices, /ws/challenges/ID and /ws/lobby. docs/api.md gives their messages."""

from collections.abc import Collection
from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from games.core.payloads import read_as
from games.lobby import pairing
from games.lobby.feeds import ChallengeFeed, NoticeFeed, OverviewFeed, OwnFeed
from games.lobby.models import LOBBY, SEEKING
from games.play import starting
from games.play.models import game_topic
from games.play.terms import bad_terms, read_kind
from games.realtime import presence
from games.realtime.feeds import Feed
from games.realtime.rounds import Rounds
from games.realtime.socket import Frames, Socket
from games.realtime.threads import in_thread
from games.rules.base import Json

PAIRING_SECONDS = 0.5


class SeekRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    kind: str
    resume: bool = False


class PlayerSocket(Socket):
    """Shows what is its player's own, and so hears of them and of the games that it lists."""

    feed: Feed[Socket]
    games: frozenset[str] = frozenset()

    async def heard_changed(self, message: Json) -> None:
        self.feed.mark(self)

    def hear_of(self, games: Collection[str]) -> None:
        before, self.games = self.games, frozenset(games)
        for game_id in before - self.games:
            self.unsubscribe(game_topic(game_id))
        for game_id in self.games - before:
            self.subscribe(game_topic(game_id))
            self.feed.mark(self)  # It may have moved on since it was read.


class NoticeSocket(PlayerSocket):
    """Open on every page: it shows the player as online, and brings their challenges and
    notifications."""

    async def opened(self) -> None:
        self.player()
        self.feed = self.follow(NoticeFeed.of())

    def present_at(self) -> list[str]:
        return [presence.SITE]

    async def show(self, frames: Frames) -> None:
        self.hear_of([each["game"] for each in frames["notices"]["challenges"] if each["game"]])
        await super().show(frames)

    async def heard_game(self, message: Json) -> None:
        if message["common"]["outcome"]:
            self.feed.mark(self)

    async def heard_notification(self, versions: Json) -> None:
        await self.send_in_own_language("notification", versions)
        self.feed.mark(self)


class ChallengeSocket(Socket):
    async def opened(self) -> None:
        feed = ChallengeFeed.of(self.scope["url_route"]["kwargs"]["challenge_id"])
        await self.appear()  # Or an author who leaves at once would leave the challenge listed.
        await feed.greet(self)
        self.follow(feed)

    def present_at(self) -> list[str]:
        return [presence.SITE, LOBBY]


class LobbySocket(PlayerSocket):
    search: pairing.Search | None = None

    async def opened(self) -> None:
        self.parts: Frames = {}
        await self.appear()  # So that they find themselves on the list.
        self.feed = self.follow(OwnFeed.of())
        self.follow(OverviewFeed.of())

    def present_at(self) -> list[str]:
        return [presence.SITE, LOBBY, *[SEEKING] * bool(self.search)]

    async def show(self, frames: Frames) -> None:
        """One frame is made of the two feeds."""
        parts = self.parts = self.parts | frames
        if "own" in frames:
            self.hear_of([game["id"] for game in frames["own"]["own_games"]])
        if "own" in parts and "overview" in parts:
            notices = {"notices": parts["notices"]} if self.caller.user else {}
            await super().show({"lobby": parts["own"] | parts["overview"], **notices})

    async def heard_changed(self, message: Json) -> None:
        self.feed.mark(self)
        if self.search:
            Matchmaking.of().mark(self)

    async def heard_game(self, message: Json) -> None:
        self.feed.mark(self)

    async def on_seek(self, message: Json) -> None:
        asked = read_as(SeekRequest, message)
        user, kind = self.player(), read_kind(asked.kind)
        if kind.is_solo:
            raise bad_terms(_("This game is played alone."))
        search = pairing.Search(user, kind.name, timezone.now())
        await in_thread(starting.check_room, user)
        await in_thread(lambda: pairing.seek(*search, resume=asked.resume))
        self.search = search
        await self.send_json({"type": "seeking", "kind": kind.name})
        self.follow(Matchmaking.of())

    async def on_unseek(self, message: Json) -> None:
        await self._stop_seeking()
        await self.send_json({"type": "seeking", "kind": None})

    async def disconnect(self, code: int) -> None:
        if self.search:
            with suppress(Exception):  # The place lapses by itself in a few seconds.
                await self._stop_seeking()

    async def _stop_seeking(self) -> None:
        self.search = None
        await in_thread(pairing.stop_seeking, self.player().pk)


class Matchmaking(Rounds[LobbySocket]):
    async def work(self, sockets: set[LobbySocket]) -> None:
        if searches := {socket: socket.search for socket in self.sockets if socket.search}:
            games = await in_thread(pairing.serve, list(searches.values()), PAIRING_SECONDS)
            for socket, search in searches.items():
                if socket.search is search and (game := games.get(search.user.pk)):
                    socket.search = None
                    await socket.send_json(
                        {"type": "paired", "game": game, "url": f"/games/{game}"}
                    )
