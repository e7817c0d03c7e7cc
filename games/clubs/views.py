from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.visitors import current_player, required_player
from games.clubs import actions, pairing, queries
from games.clubs.models import Club
from games.core import codes
from games.core.forms import cleaned
from games.core.origins import is_loopback, shared_origin
from games.core.refusals import Refusal
from games.play.kinds import KINDS, RATED_KINDS

MOST_TOURNAMENTS = 10

form_page = require_http_methods(["GET", "HEAD", "POST"])


class PairingForm(forms.Form):
    kind = forms.CharField()
    turn_seconds = forms.IntegerField(required=False)
    me_too = forms.BooleanField(required=False)


def invitation(request: HttpRequest, club: Club) -> dict[str, object] | None:
    """What a leader shows or prints for others to join by."""
    if not club.is_open:
        return None
    origin = shared_origin(request)
    return {
        "code": codes.spaced(club.code, 3),
        "link": origin + club.joining_path,
        "is_local": is_loopback(origin),
        "address": f"{origin.partition('://')[2]}/join",
    }


def _attempt(request: HttpRequest, acts: dict[str, Callable[[], object]]) -> Refusal | None:
    """Does what the form's button names."""
    act = acts.get(request.POST.get("act", ""))
    try:
        if act is None:
            raise Refusal("bad_request", _("Reload the page and try again."))
        act()
    except Refusal as refusal:
        return refusal
    return None


def _page(request: HttpRequest, name: str, refusal: Refusal | None, **context: Any) -> HttpResponse:
    status = refusal.status if refusal else 200
    return render(request, f"clubs/{name}.html", {"refusal": refusal, **context}, status=status)


@form_page
@never_cache
def own_clubs(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        name, is_class = request.POST.get("name", ""), "is_class" in request.POST
        try:
            return redirect(actions.found(required_player(request), name, is_class=is_class))
        except Refusal as error:
            refusal = error
    return _page(request, "list", refusal, places=queries.places_of(current_player(request)))


@form_page
@never_cache
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    player, refusal = current_player(request), None
    if request.method == "POST":
        leader = queries.leader_of(club_id, player)
        acts: dict[str, Callable[[], object]] = {
            "pair": lambda: pairing.pair_everyone(leader, **cleaned(PairingForm(request.POST))),
            "new-code": lambda: actions.set_code(leader, is_open=True),
            "no-code": lambda: actions.set_code(leader, is_open=False),
            "close": lambda: actions.close_as(leader),
        }
        if not (refusal := _attempt(request, acts)):
            return redirect("clubs" if request.POST["act"] == "close" else leader.club)
    place = queries.place_in(club_id, player)
    games = dict(queries.running_seats(place.club).values_list("user", "game"))
    everybody = queries.members(place.club)
    return _page(
        request,
        "club",
        refusal,
        club=place.club,
        place=place,
        own_game=games.get(place.user_id),
        members=[(each, queries.is_here(each), games.get(each.user_id)) for each in everybody],
        invitation=place.is_leader and invitation(request, place.club),
        tournaments=place.club.tournaments.order_by("-made_at")[:MOST_TOURNAMENTS],
        kinds=[KINDS[name] for name in RATED_KINDS],
    )


@form_page
@never_cache
def member(request: HttpRequest, club_id: str, member_id: int) -> HttpResponse:
    leader, refusal = queries.leader_of(club_id, current_player(request)), None
    place = queries.member(leader, member_id)
    if request.method == "POST":
        acts: dict[str, Callable[[], object]] = {
            "rename": lambda: actions.rename(leader, place, request.POST.get("name", "")),
            "remove": lambda: actions.remove(leader, place),
            "promote": lambda: actions.set_leader(leader, place, True),
            "demote": lambda: actions.set_leader(leader, place, False),
            "renew": lambda: actions.renew_card(place),
        }
        if not (refusal := _attempt(request, acts)):
            is_card = request.POST["act"] == "renew"
            return redirect("club-cards", club_id) if is_card else redirect(leader.club)
    return _page(request, "member", refusal, club=leader.club, member=place)


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    actions.leave(queries.place_in(club_id, current_player(request)))
    return redirect("clubs")


@require_safe
@never_cache
def cards(request: HttpRequest, club_id: str) -> HttpResponse:
    leader, origin = queries.leader_of(club_id, current_player(request)), shared_origin(request)
    printed = [
        (place.name, codes.spaced(key.code, 4), origin + key.get_absolute_url())
        for place, key in queries.cards(leader)
    ]
    address = f"{origin.partition('://')[2]}/join"
    return _page(request, "cards", None, club=leader.club, cards=printed, address=address)


@require_safe
@never_cache
def projector(request: HttpRequest, club_id: str) -> HttpResponse:
    shown = queries.leader_of(club_id, current_player(request)).club
    members = [each for each in queries.members(shown) if not each.is_leader]
    return _page(
        request,
        "projector",
        None,
        club=shown,
        members=members,
        invitation=invitation(request, shown),
    )
