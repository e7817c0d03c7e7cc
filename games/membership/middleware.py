from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts.visitors import GUEST_KEY

Handler = Callable[[HttpRequest], HttpResponse]


def keep_guest(get_response: Handler) -> Handler:
    """Signing in to the admin merges nothing, so signing out, which empties the session, would
    lose a guest the only key to their games."""

    def middleware(request: HttpRequest) -> HttpResponse:
        guest_id = request.user.is_authenticated and request.session.get(GUEST_KEY)
        response = get_response(request)
        if guest_id and not request.user.is_authenticated:
            request.session[GUEST_KEY] = guest_id
        return response

    return middleware
