"""What the lobby's sockets show."""

from accounts.models import User
from games.clubs.naming import Names
from games.core.refusals import Refusal
from games.lobby.models import LOBBY, challenge_topic
from games.lobby.queries import challenges, notices, overview
from games.realtime.feeds import AnnouncedFeed, Feed, Readings
from games.realtime.socket import Frames, Socket
from games.rules.base import Json


class NoticeFeed(AnnouncedFeed[Socket]):
    def read(self, users: set[User]) -> dict[User, Frames]:
        ids = {user.pk for user in users}
        offers, counts, calls = notices.offers(ids), notices.counts(ids), notices.calls(ids)
        return {
            user: {"notices": {"challenges": offers[user.pk]}, "counts": counts[user.pk]}
            | ({"call": {"game": calls[user.pk]}} if user.pk in calls else {})
            for user in users
        }


class ChallengeFeed(AnnouncedFeed[Socket]):
    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.topic = challenge_topic(key)

    def read(self, users: set[User | None]) -> Readings:
        return {user: self._read_for(user) for user in users}

    def _read_for(self, user: User | None) -> Frames | Refusal:
        try:
            offer = challenges.seen_by(self.key, user)
        except Refusal as refusal:
            return refusal
        return {"challenge": challenges.describe(offer, Names.read_by(user))}


class OwnFeed(AnnouncedFeed[Socket]):
    def read(self, users: set[User | None]) -> Readings:
        own, offers = overview.own(users), notices.offers({user.pk for user in users if user})
        return {
            user: {"own": own[user], "notices": {"challenges": offers[user.pk] if user else []}}
            for user in users
        }


class OverviewFeed(Feed[Socket]):
    """Nothing announces that somebody has gone, so it is read in every round."""

    can_wait = True
    topic = LOBBY
    latest: Json | None = None

    async def work(self, sockets: set[Socket]) -> None:
        await super().work(self.sockets)  # A newcomer is news to the others too.

    def read(self, users: set[User | None]) -> Readings:
        # While it is the very same object, comparing it with what each socket shows costs nothing.
        if (found := overview.everybodys()) != self.latest or self.latest is None:
            self.latest = found
        shown = overview.without_blocked(self.latest, users)
        return {user: {"overview": shown[user]} for user in users}
