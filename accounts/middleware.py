from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation

from accounts import preferences
from accounts.refusals import Refusal
from accounts.visitors import current_player


class VisitorMiddleware:
    """Speaks the language that the player chose, and shows a view's refusal as a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if language := preferences.read(request.COOKIES, current_player(request))["language"]:
            translation.activate(language)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        response = render(request, "accounts/refusal.html", {"refusal": error}, status=error.status)
        for name, value in error.headers.items():
            response[name] = value
        return response
