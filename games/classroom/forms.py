"""What a club's pages share: forms whose button names what to do."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.core.refusals import Refusal

Acts = dict[str, Callable[[], object]]

form_page = require_http_methods(["GET", "HEAD", "POST"])


class PairingForm(forms.Form):
    kind = forms.CharField()
    turn_seconds = forms.IntegerField(required=False)
    me_too = forms.BooleanField(required=False)


def ticked(request: HttpRequest) -> list[int]:
    """The ids of the members that the form names."""
    given = request.POST.getlist("member")
    if not (given and all(each.isdecimal() and len(each) < 19 for each in given)):
        raise Refusal("bad_request", _("Tick somebody first."))
    return list(map(int, given))


def attempt(request: HttpRequest, acts: Acts) -> Refusal | None:
    act = acts.get(request.POST.get("act", ""))
    try:
        if act is None:
            raise Refusal("bad_request", _("Reload the page and try again."))
        act()
    except Refusal as refusal:
        return refusal
    return None


def page(request: HttpRequest, name: str, refusal: Refusal | None, **context: Any) -> HttpResponse:
    status = refusal.status if refusal else 200
    return render(request, f"clubs/{name}.html", {"refusal": refusal, **context}, status=status)
