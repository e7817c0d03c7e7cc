from typing import Any

from allauth.account import forms
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.refusals import Refusal


def cleaned(form: Form) -> dict[str, Any]:
    """The data of a form that no person fills in by hand, or a refusal that names the field."""
    if form.is_valid():
        return form.cleaned_data
    field, errors = next(iter(form.errors.items()))
    raise Refusal("bad_request", f"{field}: {errors[0]}")


class SignupForm(forms.SignupForm):
    def try_save(self, request: HttpRequest) -> Any:
        try:
            with transaction.atomic():
                return super().try_save(request)
        except IntegrityError:
            message = _("Somebody took this name a moment ago. Go back and choose another.")
            raise Refusal("bad_request", message) from None
