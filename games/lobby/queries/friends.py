from typing import NamedTuple

from accounts.models import User
from games.core import days
from games.play.models import Seat
from games.realtime import presence
from games.social import queries as social


class Friend(NamedTuple):
    user: User
    is_online: bool
    attempt: Seat | None
    """At the day's word, once both they and the reader have finished it."""


def friends_of(user: User) -> list[Friend]:
    """Those who are online come first."""
    friends = social.friends(user)
    online = presence.among([each.pk for each in friends], presence.SITE)
    finished = Seat.objects.filter(day=days.today()).exclude(result="")
    attempts = {}
    if finished.filter(user=user).exists():
        attempts = {seat.user_id: seat for seat in finished.filter(user__in=friends)}
    found = [Friend(each, each.pk in online, attempts.get(each.pk)) for each in friends]
    return sorted(found, key=lambda friend: not friend.is_online)
