"""/ws/lobby, /ws/challenges/ID and /ws/notices. docs/api.md gives their messages."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import replace

from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from games.core.payloads import read_as
from games.lobby import actions, pairing, polling, queries
from games.notifications.queries import unread
from games.play import starting
from games.play.queries import turns_waiting
from games.play.terms import bad_terms, read_kind
from games.realtime import bus
from games.realtime.socket import Socket
from games.realtime.threads import in_thread
from games.rules.base import Json

logger = logging.getLogger(__name__)

LONGEST_PAUSE, SHORTEST_PAUSE = 2.0, 0.25
PRESENCE_EVERY = 4.0


class SeekRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    kind: str
    resume: bool = False


class _Rounds:
    """Runs rounds for this process's sockets: soon after any change, and regularly anyway."""

    def __init__(self) -> None:
        self.sockets: set[NoticeSocket] = set()
        self.wanted = asyncio.Event()
        self.is_running = False
        self.presence_due = 0.0

    def add(self, socket: "NoticeSocket") -> None:
        self.sockets.add(socket)
        if socket.visit.in_lobby:
            self.presence_due = 0.0  # So that a newcomer finds themselves on the list.
        self.wanted.set()
        if not self.is_running:
            self.is_running = True
            bus.subscribe(actions.TOPIC, self)
            bus.in_background(self._keep_running())

    async def deliver(self, name: str, message: Json) -> None:
        self.wanted.set()

    async def _keep_running(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wanted.wait(), LONGEST_PAUSE)
            self.wanted.clear()
            began = time.monotonic()
            try:
                await self._run_one()
            except Exception as error:
                logger.warning("A round of the lobby failed: %r", error)
            # However busy the lobby is, it leaves most of the process's time to the games.
            await asyncio.sleep(
                min(max(SHORTEST_PAUSE, 4 * (time.monotonic() - began)), LONGEST_PAUSE)
            )

    async def _run_one(self) -> None:
        visits = {socket: socket.visit for socket in self.sockets}
        if not visits:
            return
        if mark_online := time.monotonic() >= self.presence_due:
            self.presence_due = time.monotonic() + PRESENCE_EVERY
        found = await in_thread(lambda: polling.run(list(visits.values()), mark_online=mark_online))
        for socket, visit in visits.items():
            if socket.visit is visit and socket in self.sockets:
                await socket.show(found)


_rounds = _Rounds()


class NoticeSocket(Socket):
    """Open on every page: it shows the player as online, and brings their challenges and
    notifications."""

    has_bell = True

    async def opened(self) -> None:
        self.shown: dict[str, Json] = {}
        self.counting = asyncio.Lock()
        self.visit = await self.first_visit()
        _rounds.add(self)

    async def first_visit(self) -> polling.Visit:
        return polling.Visit(self.player())

    async def disconnect(self, code: int) -> None:
        _rounds.sockets.discard(self)

    async def heard_notification(self, versions: Json) -> None:
        if self.has_bell:
            await self.send_in_own_language("notification", versions)
            await self.heard_recount({})

    async def heard_recount(self, message: Json) -> None:
        if self.has_bell:
            bus.in_background(self._show_counts())  # The bus mustn't wait for the database.

    async def _show_counts(self) -> None:
        user = self.player()
        async with self.counting:
            with suppress(DatabaseError):
                counts = await in_thread(
                    lambda: {"unread": unread(user), "turns": turns_waiting(user).count()}
                )
                await self.show_if_new("counts", counts)

    async def show(self, found: polling.Findings) -> None:
        if user := self.caller.user:
            await self.show_if_new("notices", {"challenges": found.notices.get(user.pk, [])})
        if "counts" not in self.shown:
            await self.heard_recount({})

    async def show_if_new(self, name: str, message: Json) -> None:
        if self.shown.get(name) != message:
            self.shown[name] = message
            await self.send_json({"type": name, **message})


class ChallengeSocket(NoticeSocket):
    has_bell = False

    async def first_visit(self) -> polling.Visit:
        offer = await in_thread(
            queries.challenge, self.scope["url_route"]["kwargs"]["challenge_id"]
        )
        return polling.Visit(self.caller.user, challenge_id=offer.id)

    async def show(self, found: polling.Findings) -> None:
        if offer := found.challenges.get(self.visit.challenge_id or ""):
            await self.show_if_new("challenge", offer)


class LobbySocket(NoticeSocket):
    has_bell = False

    async def first_visit(self) -> polling.Visit:
        return polling.Visit(self.caller.user, in_lobby=True)

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if hasattr(self, "visit") and self.visit.search:
            with suppress(Exception):  # The place lapses by itself in a few seconds.
                await self._stop_seeking()

    async def on_unseek(self, message: Json) -> None:
        await self._stop_seeking()
        await self.send_json({"type": "seeking", "kind": None})

    async def show(self, found: polling.Findings) -> None:
        user_id = self.caller.user.pk if self.caller.user else 0
        if self.visit.search and (game_id := found.paired.get(user_id)):
            self.visit = replace(self.visit, search=None)
            await self.send_json({"type": "paired", "game": game_id, "url": f"/games/{game_id}"})
        await self.show_if_new("lobby", queries.as_seen(found.overview, found.own, user_id))
        await super().show(found)

    async def on_seek(self, message: Json) -> None:
        asked = read_as(SeekRequest, message)
        user, kind = self.player(), read_kind(asked.kind)
        if kind.is_solo:
            raise bad_terms(_("This game is played alone."))
        search = polling.Search(kind.name, timezone.now())
        await in_thread(starting.check_room, user)
        await in_thread(lambda: pairing.seek(user, search.kind, search.since, resume=asked.resume))
        self.visit = replace(self.visit, search=search)
        await self.send_json({"type": "seeking", "kind": kind.name})
        _rounds.wanted.set()

    async def _stop_seeking(self) -> None:
        self.visit = replace(self.visit, search=None)
        await in_thread(pairing.stop_seeking, self.player().pk)
