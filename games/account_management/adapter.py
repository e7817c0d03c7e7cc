"""What signing in and out does beyond the session."""

from typing import Any

from django.http import HttpRequest

from accounts import adapter
from accounts.models import User
from accounts.visitors import FORMER_MARK, GUEST_KEYS, session_guest
from games.account_management.actions.guests import merge
from games.notifications.devices import forget_device, forget_other_devices
from games.realtime.socket import dismiss_player, dismiss_session


class AccountAdapter(adapter.AccountAdapter):
    def login(self, request: HttpRequest, user: User) -> None:
        # First, so that if it fails the browser is still the guest and can try again.
        guest = session_guest(request.session)
        if guest and guest.is_pupil and "keep_games" not in request.POST:
            forget_device(request)  # A class shares its computers, so this may be somebody else.
        elif guest:
            forget_other_devices(request, guest)
            merge(guest, user)
            if user.last_login is None:  # They have just signed up.
                request.session[FORMER_MARK] = guest.mark
        for key in GUEST_KEYS:
            request.session.pop(key, None)
        super().login(request, user)

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        # The player's other sessions have just ended, and their sockets must not outlive them.
        dismiss_player(user.pk)


def close_sockets(request: HttpRequest, **signal: Any) -> None:
    if key := request.session.session_key:
        dismiss_session(key)
