"""One web process's lobby work, done in rounds for all its sockets at once.

A round reads only for the sockets that a message has stirred. Since messages can be lost, all are
read now and then, and in every round while the bus is down.
"""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol

from games.lobby import actions, pairing, polling, queries
from games.lobby.live.overview import TURN_SECONDS, Overview, make_and_share, take_turn
from games.realtime import bus
from games.realtime.threads import in_thread
from games.rules.base import Json

logger = logging.getLogger(__name__)

HOLD_EVERY, PRESENCE_EVERY, REREAD_EVERY = 2.0, 4.0, 20.0
PAIRING_SECONDS = 0.5


class Fed(Protocol):
    visit: polling.Visit

    async def show(self, found: polling.Findings) -> None: ...

    async def show_overview(self, overview: Overview, hidden: dict[int, set[str]]) -> None: ...


class _Every:
    def __init__(self, seconds: float) -> None:
        self.seconds, self.next_at = seconds, 0.0

    def has_come(self) -> bool:
        if is_due := time.monotonic() >= self.next_at:
            self.next_at = time.monotonic() + self.seconds
        return is_due


class Feed:
    def __init__(self) -> None:
        self.sockets: set[Fed] = set()
        self.in_lobby: set[Fed] = set()
        self.newcomers: set[Fed] = set()
        self.stirred: set[Fed] = set()
        # Those in the lobby that are owed a frame once the overview is as new as the time given.
        self.owed: dict[Fed, float] = {}
        self.overview, self.shown, self.changed_at = Overview(), "", 0.0
        self.must_pair = self.is_running = False
        self.hearing_since: float | None = None
        self.holding, self.marking, self.rereading = map(
            _Every, (HOLD_EVERY, PRESENCE_EVERY, REREAD_EVERY)
        )
        self.wanted = asyncio.Event()

    def add(self, socket: Fed) -> None:
        self.sockets.add(socket)
        self.newcomers.add(socket)
        self.stir(socket)
        if socket.visit.in_lobby:
            self.in_lobby.add(socket)
            bus.subscribe(actions.TOPIC, self)
        if not self.is_running:
            self.is_running = True
            bus.in_background(self._keep_running())

    def remove(self, socket: Fed) -> None:
        for each in (self.sockets, self.in_lobby, self.newcomers, self.stirred):
            each.discard(socket)
        self.owed.pop(socket, None)
        if not self.in_lobby:
            bus.unsubscribe(actions.TOPIC, self)

    def stir(self, socket: Fed) -> None:
        if socket in self.sockets:
            self.stirred.add(socket)
            self.wanted.set()

    def pair_soon(self) -> None:
        self.must_pair = True
        self.wanted.set()

    async def deliver(self, name: str, message: Json) -> None:
        if name == "overview":
            self.overview = self.overview.or_newer(message)
        else:
            self.changed_at = time.time()
        self.wanted.set()

    async def _keep_running(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wanted.wait(), self.holding.next_at - time.monotonic())
            self.wanted.clear()
            began = time.monotonic()
            try:
                await self._run_one()
            except Exception as error:
                logger.warning("A round of the lobby failed: %r", error)
                self.hearing_since = None  # So that the next reads for all.
                await asyncio.sleep(1)
            # However busy the lobby is, it leaves most of the process's time to the games.
            await asyncio.sleep(min(max(TURN_SECONDS, 4 * (time.monotonic() - began)), HOLD_EVERY))

    async def _run_one(self) -> None:
        is_regular = self.holding.has_come()
        newcomers = list(self.newcomers)
        await self._hold(newcomers, mark_online=True)
        if is_regular:
            await self._hold(self.sockets, mark_online=self.marking.has_come())
        self.newcomers.difference_update(newcomers)
        if arrived := self.in_lobby.intersection(newcomers):
            self.changed_at = time.time()  # So that they find themselves on the list.
            self.owed |= dict.fromkeys(arrived, self.changed_at)

        if self.must_pair or is_regular:
            await self._pair()
        if is_regular:
            since = bus.hearing_since()
            may_have_missed = since is None or since != self.hearing_since
            self.hearing_since = since
            if self.rereading.has_come() or may_have_missed:
                self.stirred |= self.sockets
        await self._read_for_the_stirred()
        if self.in_lobby:
            await self._refresh_overview()
            await self._show_overview()

    async def _hold(self, sockets: Iterable[Fed], *, mark_online: bool) -> None:
        if visits := [socket.visit for socket in sockets]:
            await in_thread(partial(polling.hold, visits, mark_online=mark_online))

    async def _pair(self) -> None:
        is_urgent, self.must_pair = self.must_pair, False
        visits = ((socket, socket.visit) for socket in self.in_lobby)
        seekers = {socket: visit.user.pk for socket, visit in visits if visit.search and visit.user}
        if not seekers:
            return
        if await in_thread(take_turn, "pairing"):
            await in_thread(pairing.pair_waiting, PAIRING_SECONDS)
        elif is_urgent:
            self.pair_soon()
        # Their game's clock is running, so this doesn't wait for a message.
        paired = await in_thread(pairing.paired, set(seekers.values()))
        for socket, user_id in seekers.items():
            if user_id in paired:
                self.stir(socket)

    async def _read_for_the_stirred(self) -> None:
        visits = {socket: socket.visit for socket in self.stirred - self.newcomers}
        if not visits:
            return
        self.stirred.difference_update(visits)
        found = await in_thread(polling.read, list(visits.values()))
        for socket, visit in visits.items():
            if socket.visit is not visit:
                self.stir(socket)
            elif socket in self.sockets:
                await socket.show(found)
                if socket in self.in_lobby:
                    self.owed.setdefault(socket, 0.0)

    async def _refresh_overview(self) -> None:
        if self.overview.is_stale(self.changed_at):
            if await in_thread(take_turn, "overview"):
                made = await in_thread(make_and_share)
                self.overview = self.overview.or_newer(made)
            else:
                self.wanted.set()

    async def _show_overview(self) -> None:
        if self.shown != self.overview.text:
            self.shown = self.overview.text
            self.owed = dict.fromkeys(self.in_lobby - self.newcomers, 0.0) | self.owed
        due = [socket for socket, since in self.owed.items() if since <= self.overview.made_at]
        if not (due and self.shown):
            return
        seen = self.overview
        players = {socket.visit.user.pk for socket in due if socket.visit.user}
        hidden = await in_thread(queries.hidden_from, players)
        for socket in due:
            if self.owed.pop(socket, None) is not None:
                await socket.show_overview(seen, hidden)
                await asyncio.sleep(0)  # Moves go between one watcher and the next.


feed = Feed()
