"""Which players have which games open in this web process, and telling the database so.

Most games don't care: once both have opened a live game between people, it costs nothing here.
"""

from collections import defaultdict

from games.play import signals
from games.play.live import waiting
from games.realtime import bus
from games.realtime.threads import in_thread
from games.rules.base import Json

RENEW_SECONDS = 2

Sight = tuple[str, int]
"""A game's id and a player's."""

_tabs: dict[Sight, set["Presence"]] = defaultdict(set)


class Presence:
    """One socket of a game's player, or of its word's setter."""

    is_awaited = is_paused = is_pausable = has_offer = may_be_away = False

    def __init__(self, game_id: str, user_id: int, is_hidden: bool) -> None:
        self.sight: Sight = (game_id, user_id)
        self.is_hidden = is_hidden

    def follow(self, snapshot: Json) -> None:
        """Learn from the latest snapshot what hangs on this player's being here."""
        seat, rematch = snapshot["seat"], snapshot["rematch"]
        is_against_computer = any(player["level"] for player in snapshot["players"])
        is_ticking = snapshot["turn"] is not None and snapshot["turn_seconds"] > 0
        self.is_awaited = seat in snapshot["waiting_for"]
        self.is_pausable = snapshot["wait"] and is_against_computer and is_ticking
        self.is_paused = snapshot["paused"] and snapshot["ply"] > (seat or 0)
        self.has_offer = seat in rematch["offers"] and not (rematch["game"] or snapshot["slow"])
        is_unsettled = snapshot["wait"] and not is_against_computer and snapshot["ply"] < 2
        self.may_be_away = snapshot["slow"] or seat is None or is_unsettled

    async def begin(self) -> None:
        _tabs[self.sight].add(self)
        bus.repeat(_renew_all, RENEW_SECONDS)
        if self.may_be_away and not self.is_hidden:
            await in_thread(lambda: signals.in_view.send(None, sights={self.sight}))

    async def set_hidden(self, is_hidden: bool) -> None:
        was_hidden, self.is_hidden = self.is_hidden, is_hidden
        if is_hidden and not was_hidden:
            await self._leave()
        elif was_hidden and not is_hidden:
            # Its snapshot may be from before the pause.
            self.is_paused = self.is_pausable
            await in_thread(_renew, [self])

    async def end(self) -> None:
        _tabs[self.sight].discard(self)
        if not _tabs[self.sight]:
            del _tabs[self.sight]
        if self.has_offer:
            await in_thread(waiting.hold_offers, [self.sight[0]])
        if not self.is_hidden:
            await self._leave()

    async def _leave(self) -> None:
        """Another tab in another process will say within seconds that the player is still here."""
        if any(not tab.is_hidden for tab in _tabs.get(self.sight, ())):
            return
        game_id, user_id = self.sight
        if self.is_pausable:
            await in_thread(waiting.leave, game_id)
        if self.may_be_away:
            await in_thread(
                lambda: signals.out_of_view.send(None, game_id=game_id, user_id=user_id)
            )


async def _renew_all() -> None:
    await in_thread(_renew, [tab for tabs in _tabs.values() for tab in tabs])


def _renew(tabs: list[Presence]) -> None:
    looking = [tab for tab in tabs if not tab.is_hidden]
    for sight in {tab.sight for tab in looking if tab.is_awaited or tab.is_paused}:
        waiting.arrive(*sight)
    if clocks := {tab.sight[0] for tab in looking if tab.is_pausable}:
        waiting.hold_clocks(clocks)
    if offers := {tab.sight[0] for tab in tabs if tab.has_offer}:
        waiting.hold_offers(offers)
    if sights := {tab.sight for tab in looking if tab.may_be_away}:
        signals.in_view.send(None, sights=sights)
