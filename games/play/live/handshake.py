"""Who is opening a socket, from where, and in which language."""

from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from accounts import limits, preferences, tokens
from accounts.models import User
from accounts.visitors import current_player


@dataclass(frozen=True, slots=True)
class Caller:
    user: User | None
    origin: str
    address: str
    language: str
    credential: str | None
    """The digest of the session's key or of the token; ending either closes the socket."""

    @property
    def has_bad_token(self) -> bool:
        return self.user is None and self.credential is not None


def identify(scope: dict[str, Any]) -> Caller | None:
    """None for a socket that a foreign site's page is opening."""
    request = ASGIRequest({**scope, "method": "GET"}, BytesIO())
    try:
        host = request.get_host()
        page = urlsplit(request.headers.get("Origin", ""))
    except (DisallowedHost, ValueError):
        return None
    is_browser = "Origin" in request.headers
    if is_browser and page.netloc.lower() != host.lower():
        return None

    user = credential = None
    if "Authorization" in request.headers:
        token = tokens.bearer(request.headers["Authorization"])
        user, credential = tokens.owner(token), tokens.digest_of(token)
    elif is_browser and (key := request.COOKIES.get(settings.SESSION_COOKIE_NAME)):
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        request.user = get_user(request)
        if user := current_player(request):
            credential = tokens.digest_of(key)

    is_secure = page.scheme == "https" or scope.get("scheme") == "wss" or settings.HTTPS
    language = preferences.read(request.COOKIES, user)["language"]
    return Caller(
        user=user,
        origin=f"{'https' if is_secure else 'http'}://{host}",
        address=limits.address(request),
        language=language or translation.get_language_from_request(request),
        credential=credential,
    )
