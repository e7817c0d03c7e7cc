from typing import Any

from allauth.account import forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.visitors import give_up_name, session_guest
from games.core.refusals import Refusal


class SignupForm(forms.SignupForm):
    def try_save(self, request: HttpRequest) -> Any:
        try:
            with transaction.atomic():
                if guest := session_guest(request.session):
                    give_up_name(guest)
                return super().try_save(request)
        except IntegrityError:
            message = _("Somebody took this name a moment ago. Go back and choose another.")
            raise Refusal("bad_request", message) from None
