from typing import Any

from django.http import HttpRequest

from accounts import preferences
from accounts.adapter import sends_mail
from accounts.visitors import current_player, identity, why_forgotten


def visitor(request: HttpRequest) -> dict[str, Any]:
    # An error page may be drawn before the middleware has run.
    is_known = hasattr(request, "user")
    player = current_player(request) if is_known else None
    return {
        "player": player,
        "identity": identity(request) if is_known else None,
        "why_forgotten": is_known and why_forgotten(request),
        "preferences": preferences.read(request.COOKIES, player),
        "sends_mail": sends_mail(),
    }
