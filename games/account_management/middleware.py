from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts.visitors import GUEST_KEYS

Handler = Callable[[HttpRequest], HttpResponse]


def keep_guest(get_response: Handler) -> Handler:
    """Signing in to the admin merges nothing, so signing out, which empties the session, would
    lose a guest the only key to their games."""

    def middleware(request: HttpRequest) -> HttpResponse:
        keys = GUEST_KEYS if request.user.is_authenticated else ()
        guest = {key: request.session[key] for key in keys if key in request.session}
        response = get_response(request)
        if guest and not request.user.is_authenticated:
            request.session.update(guest)
        return response

    return middleware
