"""Who is at the browser.

A guest is remembered in the session but not signed in, so that to allauth and the admin they are
a stranger who may sign up or in.
"""

import secrets

from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts import names
from accounts.models import User
from games.core import limits

GUEST_KEY = "guest"


def create_guest(address: str) -> User:
    limits.check_rate("guests", address)
    for digits in range(4, 16):
        name = f"{names.GUEST}-{secrets.randbelow(9 * 10 ** (digits - 1)) + 10 ** (digits - 1)}"
        try:
            with transaction.atomic():
                return User.objects.create(
                    username=name, is_guest=True, password=make_password(None)
                )
        except IntegrityError:
            continue
    raise RuntimeError("No free name for a guest")


def session_guest(session: SessionBase) -> User | None:
    if GUEST_KEY not in session:
        return None
    return User.objects.filter(pk=session[GUEST_KEY], is_guest=True, is_active=True).first()


def current_player(request: HttpRequest) -> User | None:
    """The signed-in player, or else this browser's guest, or else nobody."""
    if isinstance(request.user, User):
        return request.user
    if "guest" not in vars(request):
        vars(request)["guest"] = session_guest(request.session)
    return vars(request)["guest"]


def ensure_player(request: HttpRequest) -> User:
    """The current player; a stranger becomes a guest."""
    if player := current_player(request):
        request.session.modified = True  # So that a session lasts as long as its player plays.
        return player
    guest = vars(request)["guest"] = create_guest(limits.address(request))
    request.session.cycle_key()
    request.session[GUEST_KEY] = guest.pk
    return guest
