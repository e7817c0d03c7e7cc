from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from whitenoise.middleware import WhiteNoiseMiddleware

from accounts import tokens
from accounts.middleware import refusal_page
from accounts.names import name_key
from games.core import limits
from games.core.refusals import Refusal

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",
        "style-src-attr 'unsafe-inline'",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _policy(request))
        return response

    return middleware


def _policy(request: HttpRequest) -> str:
    """Safari before 16 doesn't count the site's own sockets as 'self', so they are named."""
    with suppress(DisallowedHost):
        host = request.get_host()
        if not host.startswith("["):  # A policy has no way to write an IPv6 address.
            return f"{_POLICY}; connect-src 'self' ws://{host} wss://{host}"
    return _POLICY


class AdminSignInLimit(MiddlewareMixin):
    """The admin's form checks any player's password, and allauth's limits don't cover it."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        if request.method != "POST" or not route or route.view_name != "admin:login":
            return None
        name = tokens.digest_of(name_key(request.POST.get("username", "")))
        try:
            for who in (limits.address(request), name):
                limits.check_rate("admin_sign_ins", who)
        except Refusal as refusal:
            return refusal_page(request, refusal)
        return None


class StaticFiles(WhiteNoiseMiddleware):
    """WhiteNoise, answering with whole files: under ASGI Django warns of each one it streams."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        content = b""
        if found.file:
            with found.file as file:
                content = file.read()
        response = HttpResponse(content, status=found.status, headers=dict(found.headers))
        if "immutable" in response.get("Cache-Control", ""):
            # The ETag is enough, and a quarter of a first load is headers.
            del response["Last-Modified"]
        return response
