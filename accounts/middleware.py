from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from accounts import preferences
from accounts.visitors import current_player
from games.core.pasting import visible
from games.core.refusals import Refusal


class VisitorMiddleware:
    """Speaks the player's language, tidies an address, and shows a refusal as a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        player = current_player(request)
        if language := preferences.read(request.COOKIES, player)["language"]:
            translation.activate(language)
        response = self.get_response(request)
        if player and player.is_pupil and "Cache-Control" not in response:
            add_never_cache_headers(response)  # The next pupil gets this browser, and its cache.
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """allauth's fields judge an address before any hook of ours sees it."""
        if request.method != "POST" or not request.path_info.startswith("/accounts/"):
            return
        # These buttons name a stored address, exactly as it is.
        if not {"action_remove", "action_send"} & request.POST.keys():
            form = request.POST.copy()
            for name in {"email", "login"} & form.keys():
                form[name] = visible(request.POST.get(name, ""))
            request.POST = form  # type: ignore[assignment]

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_page(request, error) if isinstance(error, Refusal) else None


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    template = "accounts/busy.html" if refusal.code == "busy" else "accounts/refusal.html"
    page = render_to_string(template, {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
