"""Who is calling the API: a token, or a browser's cookie with its CSRF token."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts import preferences, tokens
from accounts.models import User
from accounts.visitors import current_player
from games.core.refusals import Refusal, unauthenticated


class Bearer(HttpBearer):
    def __init__(self, *, required: bool) -> None:
        super().__init__()
        self.required = required

    def __call__(self, request: HttpRequest) -> User | AnonymousUser:
        if "Authorization" in request.headers:
            return self.authenticate(request, tokens.bearer(request.headers["Authorization"]))
        user = current_player(request)
        if not self.required:
            return user or AnonymousUser()
        if user is None:
            raise unauthenticated()
        if check_csrf(request):
            raise Refusal("forbidden", _("The CSRF token is missing or stale. Reload the page."))
        return user

    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = tokens.owner(token)
        if user is None:
            raise unauthenticated()
        if language := preferences.read({}, user)["language"]:
            translation.activate(language)
        return user


PLAYER = Bearer(required=True)
ANYBODY = Bearer(required=False)  # Only for calls that change nothing.


def caller(request: HttpRequest) -> User | None:
    user = getattr(request, "auth", None)
    return user if isinstance(user, User) else None


def player(request: HttpRequest) -> User:
    user = caller(request)
    if user is None:
        raise unauthenticated()
    return user
