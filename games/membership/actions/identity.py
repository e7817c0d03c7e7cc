"""A guest's name, and the personal code that opens their games on another device."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.adapter import clean_name
from accounts.models import PersonalKey, User
from accounts.names import check_unofficial
from accounts.visitors import GUEST_KEY, OPENED_WITH
from games.core import codes, limits
from games.core.refusals import Refusal
from games.notifications import choosing
from games.realtime.socket import dismiss_player, dismiss_session

CODE_LENGTH = 16


def rename(guest: User, text: str) -> None:
    if not guest.is_guest or guest.is_pupil:
        raise Refusal("forbidden", _("Only a guest can choose a name here."))
    limits.check_rate("renames", guest.pk)
    try:
        name = clean_name(text, owner=guest)
        check_unofficial(name)
        with transaction.atomic():
            User(pk=guest.pk, username=name).save(update_fields=["username", "name_key"])
    except (ValidationError, IntegrityError) as error:
        if User.objects.named(text).exclude(pk=guest.pk).exists():
            message = _("This name, or one that looks like it, is taken. Choose another.")
            raise Refusal("name_taken", message) from None
        raise Refusal("bad_request", getattr(error, "messages", [str(error)])[0]) from None
    guest.username = name


def key_of(guest: User) -> PersonalKey:
    if not guest.is_guest:
        raise Refusal("forbidden", _("An account has a password instead of a personal link."))
    drawn = {"code": codes.draw(CODE_LENGTH)}
    return PersonalKey.objects.get_or_create(user=guest, defaults=drawn)[0]


@transaction.atomic
def renew_key(request: HttpRequest, guest: User) -> PersonalKey:
    """The old code stops, and so does every browser that it opened, but for the asker's."""
    PersonalKey.objects.filter(user=guest).delete()
    key = key_of(guest)
    if OPENED_WITH in request.session and request.session.get(GUEST_KEY) == guest.pk:
        request.session[OPENED_WITH] = key.code
    choosing.forget_other_devices(request, guest)
    dismiss_player(guest.pk)
    return key


def find_key(request: HttpRequest, typed: str) -> PersonalKey:
    limits.check_rate("keys", limits.address(request))
    keys = PersonalKey.objects.filter(user__is_guest=True, user__is_active=True)
    key = keys.filter(code__in=codes.readings(typed)).select_related("user").first()
    if key is None:
        message = _("This personal code doesn't work. Check it: it may have been renewed.")
        raise Refusal("not_found", message)
    return key


def open_with(request: HttpRequest, key: PersonalKey) -> None:
    """Whoever used this browser before is left behind, and nothing of theirs is merged."""
    if request.user.is_authenticated:
        raise Refusal("forbidden", _("Sign out first, and then open the link again."))
    if request.session.get(GUEST_KEY) != key.user_id:
        leave_device(request)
    elif OPENED_WITH not in request.session:
        return
    request.session[GUEST_KEY], request.session[OPENED_WITH] = key.user_id, key.code


def leave_device(request: HttpRequest) -> None:
    choosing.forget_device(request)
    if request.session.session_key:
        dismiss_session(request.session.session_key)
    request.session.flush()
