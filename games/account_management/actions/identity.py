"""A guest's name, and the personal code that opens their games on another device."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.adapter import clean_name
from accounts.models import PersonalKey, User
from accounts.names import check_unofficial
from accounts.personal_keys import own_key
from accounts.visitors import GUEST_KEY, OPENED_WITH, session_guest
from games.core import limits
from games.core.refusals import Refusal
from games.notifications.devices import forget_other_devices, hand_over_device
from games.realtime.socket import dismiss_player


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


@transaction.atomic
def renew_key(request: HttpRequest, guest: User) -> PersonalKey:
    """The old code stops, and so does every browser that it opened, but for the asker's."""
    own_key(guest).delete()
    key = own_key(guest)
    if OPENED_WITH in request.session and request.session.get(GUEST_KEY) == guest.pk:
        request.session[OPENED_WITH] = key.code
    forget_other_devices(request, guest)
    dismiss_player(guest.pk)
    return key


def open_with(request: HttpRequest, key: PersonalKey) -> None:
    """Whoever used this browser before is left behind, and nothing of theirs is merged."""
    if request.user.is_authenticated:
        raise Refusal("forbidden", _("Sign out first, and then open the link again."))
    if session_guest(request.session) != key.user:
        hand_over_device(request, key.user)
        request.session[OPENED_WITH] = key.code
