"""The personal code that opens a guest's games on another device."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import PersonalKey, User
from accounts.personal_keys import own_key
from accounts.visitors import GUEST_KEY, OPENED_WITH, session_guest
from games.core.refusals import Refusal
from games.notifications.devices import forget_other_devices, hand_over_device
from games.realtime.socket import dismiss_player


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
