"""/ws/tournaments/ID: the top of the standings, a few boards, and the watcher's own line."""

from accounts.models import User
from games.realtime.rooms import Frames, RoomSocket
from games.tournaments import queries
from games.tournaments.standings import Standings


class TournamentSocket(RoomSocket):
    frame_type = "tournament"
    missing = staticmethod(queries.no_such_tournament)

    @staticmethod
    def read(room_id: str, users: list[User | None]) -> Frames:
        tournament = queries.find(room_id)
        if tournament is None:
            return {}
        if tournament.club:
            members = set(tournament.club.members.values_list("user", flat=True))
            users = [user for user in users if user and user.pk in members]
        standings = Standings(tournament)
        common = standings.common() | {"boards": standings.boards()}
        return {user.pk if user else None: common | standings.own(user) for user in users}
