"""/ws/clubs/ID: who is here, and the game that a member has been paired into."""

from django.db.models import Count

from accounts.models import User
from games.classroom import queries
from games.clubs import queries as clubs
from games.clubs.models import club_topic
from games.daily import scores
from games.lobby.models import Challenge
from games.realtime.feeds import Feed, Readings
from games.realtime.socket import Socket
from games.realtime.threads import in_thread
from games.tournaments import queries as tournaments


class ClubSocket(Socket):
    async def opened(self) -> None:
        self.club_id: str = self.scope["url_route"]["kwargs"]["club_id"]
        await in_thread(clubs.place_in, self.club_id, self.caller.user)
        await self.appear()
        await ClubFeed.of(self.club_id).greet(self)
        self.follow(ClubFeed.of(self.club_id))

    def present_at(self) -> list[str]:
        return [club_topic(self.club_id)]


class ClubFeed(Feed[Socket]):
    every = shortest_pause = 1.0

    def read(self, users: set[User | None]) -> Readings:
        outside = dict.fromkeys(users, clubs.no_such_club())
        inside = clubs.insiders().filter(club=self.key, user__in=list(filter(None, users)))
        if not (places := list(inside.select_related("club", "user"))):
            return outside
        club = places[0].club
        games = queries.games_under_way(club)
        unfinished = tournaments.of_club(club).filter(due_at__isnull=False).order_by("made_at")
        held = unfinished.annotate(players=Count("entrants"))
        words = Challenge.objects.open().filter(club=club).order_by("made_at")
        common = queries.describe(club) | {
            "playing": len(games),
            "finished_daily": 0 if club.is_class else scores.count_finished(club),
            "tournaments": list(held.values("id", "name", "state", "players", "starts_at")),
            "words": list(words.values_list("pk", flat=True)),
        }
        own = {each.user: {"club": common | {"game": games.get(each.user_id)}} for each in places}
        return outside | own
