from typing import Any

from allauth.account import forms
from allauth.core import context
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.visitors import give_up_name, session_guest
from games.core.refusals import Refusal


class SignupForm(forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        guest = context.request and session_guest(context.request.session)
        if guest and guest.has_chosen_name and not guest.is_pupil:
            self.initial["username"] = guest.username

    def try_save(self, request: HttpRequest) -> Any:
        try:
            with transaction.atomic():
                if guest := session_guest(request.session):
                    give_up_name(guest)
                return super().try_save(request)
        except IntegrityError:
            message = _("Somebody took this name a moment ago. Go back and choose another.")
            raise Refusal("bad_request", message) from None
