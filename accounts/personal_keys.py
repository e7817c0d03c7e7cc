"""The code that opens a guest's games on another device."""

from django.utils.translation import gettext as _

from accounts.models import PersonalKey, User
from games.core import codes, limits
from games.core.refusals import Refusal

CODE_LENGTH = 16


def key_of(guest: User) -> PersonalKey:
    if not guest.is_guest:
        raise Refusal("forbidden", _("An account has a password instead of a personal link."))
    drawn = {"code": codes.draw(CODE_LENGTH)}
    return PersonalKey.objects.get_or_create(user=guest, defaults=drawn)[0]


def find(typed: str, address: str) -> PersonalKey:
    limits.check_rate("keys", address)
    keys = PersonalKey.objects.filter(user__is_guest=True, user__is_active=True)
    key = keys.filter(code__in=codes.readings(typed)).select_related("user").first()
    if key is None:
        message = _("This personal code doesn't work. Check it: it may have been renewed.")
        raise Refusal("not_found", message)
    return key
