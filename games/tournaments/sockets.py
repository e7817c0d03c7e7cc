"""/ws/tournaments/ID: the top of the standings, a few boards, and the watcher's own line."""

from accounts.models import User
from games.clubs.naming import Names
from games.core.refusals import Refusal
from games.realtime.feeds import Feed, Readings
from games.realtime.socket import Frames, Socket
from games.rules.base import Json
from games.tournaments import queries
from games.tournaments.standings import Standings


class TournamentSocket(Socket):
    async def opened(self) -> None:
        feed = TournamentFeed.of(self.scope["url_route"]["kwargs"]["tournament_id"])
        await feed.greet(self)
        self.follow(feed)


class TournamentFeed(Feed[Socket]):
    """Any move may change it, so it is read regularly instead: a busy arena then costs a watcher no
    more frames than a quiet one."""

    every = shortest_pause = 0.5

    def read(self, users: set[User | None]) -> Readings:
        found: dict[User | None, Frames | Refusal]
        found = dict.fromkeys(users, queries.no_such_tournament())
        tournament = queries.find(self.key)
        if tournament is None:
            return found
        standings = Standings(tournament)
        has_pupil = any(row.person and row.person.is_pupil for row in standings.rows.values())
        ids = {user.pk for user in users if user}
        readers = Names.for_each(ids) if tournament.club_id or has_pupil else {}
        anybodys = Names(None)
        # Those who are in the same clubs read the same names.
        commons: dict[tuple[str, ...], Json] = {}
        for user in users:
            names = readers.get(user.pk, anybodys) if user else anybodys
            if tournament.club_id and tournament.club_id not in names.rosters:
                continue
            if (clubs := tuple(names.rosters)) not in commons:
                commons[clubs] = standings.common(names) | {"boards": standings.boards(names)}
            found[user] = {"tournament": commons[clubs] | standings.own(user, names)}
        return found
