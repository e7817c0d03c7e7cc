from django.http import HttpRequest

from games.clubs.models import Club
from games.core import codes
from games.core.origins import is_loopback, shared_origin


def joining_address(request: HttpRequest) -> str:
    """As a child would type it."""
    return f"{shared_origin(request).partition('://')[2]}/join"


def invitation(request: HttpRequest, club: Club) -> dict[str, object] | None:
    """What a leader shows or prints for others to join by."""
    if club.is_closed or not club.is_open:
        return None
    origin = shared_origin(request)
    return {
        "code": codes.spaced(club.code, 3),
        "link": origin + club.joining_path,
        "is_local": is_loopback(origin),
        "address": joining_address(request),
    }


def family_link(request: HttpRequest, club: Club) -> str | None:
    """For a chat: whoever joins by it goes on to the day's word."""
    found = invitation(request, club)
    return f"{found['link']}?daily" if found else None
