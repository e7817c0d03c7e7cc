"""Who is at the browser.

A guest is remembered in the session but not signed in, so that to allauth and the admin they are
a stranger who may sign up or in.
"""

import secrets

from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.core import limits
from games.core.refusals import unauthenticated

GUEST_KEY = "guest"
OPENED_WITH = "opened_with"
SIGN_OUTS = "sign_outs"
GUEST_KEYS = (GUEST_KEY, OPENED_WITH, SIGN_OUTS)
FORMER_MARK = "former_mark"


def given_name(digits: int) -> str:
    return f"{names.GUEST}-{secrets.randbelow(9 * 10 ** (digits - 1)) + 10 ** (digits - 1)}"


def create_guest(address: str) -> User:
    limits.check_rate("guests", address)
    for digits in range(4, 16):
        name = given_name(digits)
        try:
            with transaction.atomic():
                return User.objects.create(
                    username=name, is_guest=True, password=make_password(None)
                )
        except IntegrityError:
            continue
    raise RuntimeError("No free name for a guest")


def give_up_name(guest: User) -> None:
    """For a guest who is joining an account, so that their chosen name is free again."""
    if guest.has_chosen_name:
        guest.username = given_name(12)
        guest.save(update_fields=["username", "name_key"])


def remember_guest(session: SessionBase, guest: User) -> None:
    session[GUEST_KEY], session[SIGN_OUTS] = guest.pk, guest.sign_outs
    session.pop(OPENED_WITH, None)


def session_guest(session: SessionBase) -> User | None:
    if GUEST_KEY not in session:
        return None
    guest = User.objects.filter(pk=session[GUEST_KEY], is_guest=True, is_active=True)
    guest = guest.filter(sign_outs=session.get(SIGN_OUTS, 0))
    if OPENED_WITH in session:  # It lasts only as long as that code does.
        guest = guest.filter(personal_key__code=session[OPENED_WITH])
    return guest.first()


def why_forgotten(request: HttpRequest) -> str:
    """Why a browser that was a guest's is now a stranger's, if it is. It names nobody, since
    whoever has the browser may be just the one who was to be shut out."""
    if current_player(request) or GUEST_KEY not in request.session:
        return ""
    if User.objects.filter(pk=request.session[GUEST_KEY], is_guest=True, is_active=True).exists():
        return _("Your personal link or card has been renewed. Open the new one to get your games.")
    return _("If you signed up or in on another device, your games are in that account: sign in.")


def current_player(request: HttpRequest) -> User | None:
    """The signed-in player, or else this browser's guest, or else nobody."""
    if isinstance(request.user, User):
        return request.user
    if "guest" not in vars(request):
        vars(request)["guest"] = session_guest(request.session)
    return vars(request)["guest"]


def identity(request: HttpRequest) -> dict[str, str | None]:
    """For a page's storage: the player's mark, empty for a stranger, and the one that they had
    before they became a guest, or signed up, in this browser."""
    player = current_player(request)
    if player is None:
        return {"mark": "", "former": None}
    is_from_here = player.is_guest and not player.is_pupil and OPENED_WITH not in request.session
    return {"mark": player.mark, "former": "" if is_from_here else request.session.get(FORMER_MARK)}


def required_player(request: HttpRequest) -> User:
    player = current_player(request)
    if player is None:
        raise unauthenticated()
    return player


def ensure_player(request: HttpRequest) -> User:
    """The current player; a stranger becomes a guest."""
    if player := current_player(request):
        request.session.modified = True  # So that a session lasts as long as its player plays.
        return player
    reason = why_forgotten(request)
    guest = vars(request)["guest"] = create_guest(limits.address(request))
    if reason:
        messages.warning(request, reason, fail_silently=True)
    request.session.cycle_key()
    remember_guest(request.session, guest)
    return guest
