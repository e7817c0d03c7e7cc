"""The form that makes a challenge."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import current_player, ensure_player
from games.clubs import queries as clubs
from games.clubs.models import Club
from games.core.refusals import Refusal
from games.lobby import actions
from games.lobby.forms import DAY, ChallengeForm
from games.play.kinds import KINDS, RATED_KINDS, Kind
from games.play.terms import read_kind, read_terms
from games.rules.base import Json

_FIELDS_AT_FAULT = {404: "to", 422: "secret"}


@require_safe
def new_challenge(request: HttpRequest) -> HttpResponse:
    kind = read_kind(request.GET.get("kind", RATED_KINDS[0]))
    initial: Json = {"to": request.GET.get("to"), "public": "public" in request.GET}
    initial["many"] = "many" in request.GET
    if "slow" in request.GET:
        initial["turn_seconds"] = DAY
    return _form_page(request, kind, _form(request, kind, initial=initial), status=200)


def _form(request: HttpRequest, kind: Kind, **content: Any) -> ChallengeForm:
    is_member, for_club = request.user.is_authenticated, "club" in request.GET
    return ChallengeForm(kind, is_member=is_member, for_club=for_club, **content)


def _club(request: HttpRequest) -> Club | None:
    """The one for which a leader is setting a word."""
    club_id = request.GET.get("club")
    return None if club_id is None else clubs.leader_of(club_id, current_player(request)).club


@require_http_methods(["GET", "HEAD", "POST"])
def create_challenge(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # A refused form has this address, so a reload may come here.
        return new_challenge(request)
    kind = read_kind(request.POST.get("kind", ""))
    form = _form(request, kind, data=request.POST)
    if not form.is_valid():
        return _form_page(request, kind, form, status=400)
    asked = dict(form.cleaned_data)
    to, in_lobby = asked.pop("to", None), asked.pop("public", False)
    watchers, club_id = asked.pop("watchers", ""), request.GET.get("club")
    many = asked.pop("many", club_id is not None)
    public = watchers == "all" if watchers else in_lobby or bool(to and not kind.is_solo)
    try:
        player = ensure_player(request)
        terms = read_terms(player, kind.name, **asked, public=public, wait=True)
        return redirect(
            actions.challenge(
                player, terms, to, from_page=True, in_lobby=in_lobby, many=many, club_id=club_id
            )
        )
    except Refusal as refusal:
        field = _FIELDS_AT_FAULT.get(refusal.status)
        form.add_error(field if field in form.fields else None, refusal.message)
        return _form_page(request, kind, form, status=refusal.status)


def _form_page(request: HttpRequest, kind: Kind, form: ChallengeForm, status: int) -> HttpResponse:
    context = {
        "kind": kind,
        "kinds": sorted(KINDS.values(), key=lambda each: each.is_solo),
        "form": form,
        "club": _club(request),
    }
    return render(request, "lobby/new_challenge.html", context, status=status)
