from typing import Any

from django.forms import Form

from games.core.refusals import Refusal


def cleaned(form: Form) -> dict[str, Any]:
    """The data of a form that no person fills in by hand, or a refusal that names the field."""
    if form.is_valid():
        return form.cleaned_data
    field, errors = next(iter(form.errors.items()))
    raise Refusal("bad_request", f"{field}: {errors[0]}")
