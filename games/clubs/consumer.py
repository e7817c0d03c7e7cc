"""/ws/clubs/ID: who is here, and the game that a member has been paired into."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from games.clubs import queries, signals
from games.clubs.models import Club
from games.core.ids import is_id
from games.realtime.rooms import Frames, RoomSocket

HERE = timedelta(seconds=6)


class ClubSocket(RoomSocket):
    frame_type = "club"
    shortest_pause = 1.0
    missing = staticmethod(queries.no_such_club)

    @staticmethod
    def read(room_id: str, users: list[User | None]) -> Frames:
        club = Club.objects.filter(pk=room_id).first() if is_id(room_id) else None
        if club is None:
            return {}
        user_ids, now = {user.pk for user in users if user}, timezone.now()
        lapsing = club.members.filter(user__in=user_ids).exclude(here_until__gt=now + HERE / 2)
        lapsing.update(here_until=now + HERE)
        everybody = queries.members(club)
        games = dict(queries.running_seats(club).values_list("user", "game"))
        common = queries.describe(club, everybody) | {"playing": len(games)}
        answers: list[tuple[Any, Any]] = signals.describing.send(None, club=club)
        for _receiver, more in answers:
            common |= more
        return {
            each.user_id: common | {"game": games.get(each.user_id)}
            for each in everybody
            if each.user_id in user_ids
        }
