from typing import Any

from accounts import signals
from accounts.models import User
from games.classroom.actions import members
from games.rules.base import Json

KEYS = ("clubs.Club.owner", "clubs.Member.user")

signals.leaves(signals.banned, *KEYS)  # No list shows a banned member, and a ban may be lifted.


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    """Where both have a place, the account's stays, unless it has been removed."""
    user.club_places.filter(is_removed=True, club__in=guest.club_places.values("club")).delete()
    guest.club_places.filter(club__in=user.club_places.values("club")).delete()
    guest.club_places.update(user=user)
    user.club_places.filter(club__owner=guest).update(is_leader=True)
    guest.clubs_owned.update(owner=user)


@signals.answers(signals.erased, *KEYS)
def erase(user: User, **signal: Any) -> None:
    members.leave_for_good(user)


@signals.exports
def export(user: User) -> Json:
    places = user.club_places.select_related("club").order_by("-pk")
    return {
        "clubs": [
            {
                "club": each.club.name,
                "name": each.name,
                "leader": each.is_leader,
                "removed": each.is_removed,
            }
            for each in places
        ]
    }
