"""The pages by which somebody comes into a club: a code, and then a name."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import personal_keys
from accounts.visitors import create_guest, current_player
from games.clubs import actions, queries
from games.core import codes, limits
from games.core.refusals import Refusal
from games.notifications.devices import hand_over_device


@require_safe
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    """One field takes a club's code or a card's."""
    typed, refusal = request.GET.get("code", "").strip(), None
    personal = [code for code in codes.readings(typed) if len(code) == personal_keys.CODE_LENGTH]
    try:
        if personal:
            return redirect(personal_keys.find(typed, limits.address(request)))
        if typed:
            return redirect(queries.with_code(typed, limits.address(request)).joining_path)
    except Refusal as error:
        refusal = error
    context = {"typed": typed, "refusal": refusal}
    return render(request, "clubs/code.html", context, status=refusal.status if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A name given where another pupil sat makes a new guest, who gets nothing of theirs."""
    club = queries.with_code(code, limits.address(request))
    player, refusal = current_player(request), None
    places = list(queries.places_of(player))
    place = next((each for each in places if each.club == club), None)
    if place and player and not player.is_guest:
        return redirect(club)
    # A guest who is in some club may well be whoever had this computer last.
    sitter = (place or places[0]) if places and player and player.is_guest else None
    if request.method == "POST":
        stays = None if sitter and "same" not in request.POST else player
        try:
            with transaction.atomic():
                user = stays or create_guest(limits.address(request))
                actions.join(club, user, request.POST.get("name", ""), is_new_guest=not stays)
        except Refusal as error:
            refusal = error
        else:
            if not stays:
                hand_over_device(request, user)
            return redirect(club)
    context = {"club": club, "place": place, "sitter": sitter, "refusal": refusal}
    return render(request, "clubs/join.html", context, status=refusal.status if refusal else 200)
