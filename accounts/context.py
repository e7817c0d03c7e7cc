from typing import Any

from django.http import HttpRequest

from accounts import preferences
from accounts.adapter import sends_mail
from accounts.visitors import current_player


def visitor(request: HttpRequest) -> dict[str, Any]:
    # An error page may be drawn before the middleware has run.
    player = current_player(request) if hasattr(request, "user") else None
    return {
        "player": player,
        "preferences": preferences.read(request.COOKIES, player),
        "sends_mail": sends_mail(),
    }
