"""What everybody in the lobby sees. One web process makes it, and the bus brings it to the rest."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field

from django.core.cache import cache

from games.lobby import actions, queries
from games.realtime import bus
from games.realtime.socket import encode
from games.rules.base import Json

TURN_SECONDS = 0.25
# Who is online and which challenges are listed depend on leases, whose end nothing announces.
GOOD_FOR = 2.0


def take_turn(job: str) -> bool:
    """True for one process in each turn. While Redis is away, each has every turn for itself."""
    return cache.add(f"lobby:{job}:{time.time() // TURN_SECONDS}", True, timeout=2)


def make_and_share() -> Json:
    made = {"made_at": time.time(), "overview": queries.overview()}
    bus.publish(actions.TOPIC, "overview", made)
    return made


@dataclass(frozen=True)
class Overview:
    made_at: float = 0.0
    content: Json = field(default_factory=dict)
    text: str = ""

    def or_newer(self, made: Json) -> "Overview":
        # A sender whose clock is ahead must not make its copy outlast the others'.
        made_at, content = min(made["made_at"], time.time()), made["overview"]
        if made_at <= self.made_at:
            return self
        return Overview(made_at, content, self.text if content == self.content else encode(content))

    def is_stale(self, changed_at: float) -> bool:
        return self.made_at < max(changed_at, time.time() - GOOD_FOR)

    def text_without(self, hidden: Collection[str]) -> str:
        """One string serves all but the few from whom a block hides a challenge."""
        if not hidden:
            return self.text
        return encode(queries.without(self.content, hidden))
