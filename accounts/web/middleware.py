from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation

from accounts import preferences
from accounts.visitors import current_player
from games.core.refusals import Refusal


class VisitorMiddleware:
    """Speaks the language that the player chose, and shows a view's refusal as a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if language := preferences.read(request.COOKIES, current_player(request))["language"]:
            translation.activate(language)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_page(request, error) if isinstance(error, Refusal) else None


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    page = render_to_string("accounts/refusal.html", {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
