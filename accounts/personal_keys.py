"""The code that opens a guest's games on another device: their own link, or a pupil's card."""

from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import PersonalKey, User
from games.core import codes, limits
from games.core.refusals import Refusal

CODE_LENGTH = 16
PRESENTED = "presented_key"
# Somebody may show their key to a shared computer, and then walk away.
SECONDS_TO_CONFIRM = 120


def has_card(user: User) -> bool:
    return user.is_pupil and PersonalKey.objects.filter(user=user, is_card=True).exists()


def own_key(guest: User) -> PersonalKey:
    if not guest.is_guest:
        raise Refusal("forbidden", _("An account has a password instead of a personal link."))
    drawn = {"code": codes.draw(CODE_LENGTH)}
    key = PersonalKey.objects.get_or_create(user=guest, defaults=drawn)[0]
    if key.is_card:
        raise Refusal("forbidden", _("Your card opens your games. Ask your teacher for it."))
    return key


def draw_card(guest: User) -> None:
    """In the place of any key that they had."""
    drawn = {"code": codes.draw(CODE_LENGTH), "is_card": True}
    PersonalKey.objects.update_or_create(user=guest, defaults=drawn)


def find(typed: str, address: str) -> PersonalKey:
    limits.check_rate("keys", address)
    key = _with_code(codes.readings(typed))
    if key is None:
        message = _("This personal code doesn't work. Check it: it may have been renewed.")
        hint = _("If you have signed up since, sign in instead.")
        raise Refusal("not_found", f"{message} {hint}")
    return key


def present(session: SessionBase, key: PersonalKey) -> None:
    """The session carries a key to the page that asks to confirm it, so that no address does."""
    session[PRESENTED] = [key.code, timezone.now().timestamp() + SECONDS_TO_CONFIRM]


def presented(session: SessionBase) -> PersonalKey | None:
    code, until = session.get(PRESENTED, ("", 0))
    return _with_code([code]) if timezone.now().timestamp() < until else None


def _with_code(readings: list[str]) -> PersonalKey | None:
    keys = PersonalKey.objects.filter(user__is_guest=True, user__is_active=True)
    return keys.filter(code__in=readings).select_related("user").first()
