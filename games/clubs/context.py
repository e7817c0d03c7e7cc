from typing import Any

from django.http import HttpRequest

from accounts.visitors import current_player
from games.clubs.queries import places_of


def pupil(request: HttpRequest) -> dict[str, Any]:
    """A pupil's name is on every page, so that the next one at this computer sees whose it is."""
    player = current_player(request) if hasattr(request, "user") else None
    return {"pupil": places_of(player).first() if player and player.is_pupil else None}
