from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from accounts import personal_keys
from accounts.models import User
from accounts.visitors import current_player
from games.clubs.queries import places_of


class Pupil(NamedTuple):
    name: str
    url: str
    has_card: bool


def pupil(request: HttpRequest) -> dict[str, Any]:
    """A pupil's name is on every page, so that the next one at this computer sees whose it is."""
    player = current_player(request) if hasattr(request, "user") else None
    return {"pupil": as_pupil(player) if player and player.is_pupil else None}


def as_pupil(player: User) -> Pupil:
    place = places_of(player).first()
    named = place or player.club_places.last()
    return Pupil(
        named.name if named else player.shown_name,
        place.club.get_absolute_url() if place else reverse("own-history"),
        personal_keys.has_card(player),
    )
