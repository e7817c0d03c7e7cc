from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.clubs import actions, queries
from games.clubs.models import Member
from games.play.models import Game, Source
from games.play.signals import admitting
from games.rules.base import Json

KEYS = ("clubs.Club.owner", "clubs.Member.user")

signals.leaves(signals.banned, *KEYS)  # No list shows a banned member, and a ban may be lifted.


@receiver(admitting)
def admit(game: Game, user: User | None, **signal: Any) -> bool:
    is_ours = game.source == Source.CLUB and user is not None
    return is_ours and Member.objects.filter(club=game.source_id, user=user).exists()


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    """An account has no card: no leader may have a way into it."""
    guest.club_places.filter(club__in=user.club_places.values("club")).delete()
    guest.club_places.update(user=user, has_card=False)


@signals.answers(signals.erased, *KEYS)
def erase(user: User, **signal: Any) -> None:
    for place in queries.places_of(user):
        actions.leave(place)


@signals.answers(signals.exporting)
def export(user: User, **signal: Any) -> Json:
    return {
        "clubs": [
            {"club": place.club.name, "name": place.name, "leader": place.is_leader}
            for place in queries.places_of(user)
        ]
    }
