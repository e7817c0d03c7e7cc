"""A guest's own pages: their name, their personal link, and leaving a shared computer."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import personal_keys, renaming
from accounts.models import PersonalKey
from accounts.visitors import current_player, ensure_player
from games.account_management.actions import identity
from games.classroom.context import as_pupil
from games.core import limits
from games.core.ids import is_id
from games.core.origins import shared_origin
from games.core.refusals import Refusal
from games.notifications.devices import hand_over_device
from games.tournaments.actions.entering import pause_everywhere

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@never_cache
def choose_name(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("settings")
    refusal, back = None, request.GET.get("next", "")
    if request.method == "POST":
        try:
            renaming.rename(ensure_player(request), request.POST.get("name", ""))
        except Refusal as error:
            refusal = error
        else:
            is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
            return redirect(back if is_ours and back.isprintable() else "settings")
    status = refusal.status if refusal else 200
    return render(request, "account_management/name.html", {"refusal": refusal}, status=status)


@form_page
@never_cache
def own_key(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None or not player.is_guest:
        return redirect("settings")
    if request.method == "POST":
        if "renew" in request.POST:
            identity.renew_key(request, player)
            messages.success(request, _("The old link no longer works."))
        personal_keys.own_key(player)
        return redirect("own-key")
    key = PersonalKey.objects.filter(user=player, is_card=False).first()
    link = key and shared_origin(request) + key.get_absolute_url()
    game_id = request.GET.get("game", "")
    context = {"link": link, "game_id": is_id(game_id) and game_id}
    return render(request, "account_management/own_key.html", context)


@form_page
@never_cache
def open_key(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link changes nothing: a messenger may be fetching it for a preview. No page is
    ever shown at this address, which would stay in the browser's history."""
    try:
        key = personal_keys.find(code, limits.address(request))
    except Refusal as refusal:
        if request.method == "POST":
            raise
        messages.error(request, refusal.message)
        return redirect("enter-code")
    if request.method == "POST":
        identity.open_with(request, key)
        return redirect("home")
    personal_keys.present(request.session, key)
    return redirect("confirm-key")


@form_page
@never_cache
def confirm_key(request: HttpRequest) -> HttpResponse:
    """Says whose key has just been presented, and opens their games at one tap."""
    key = personal_keys.presented(request.session)
    if key is None:
        return redirect("home" if current_player(request) else "enter-code")
    if request.method == "POST" or current_player(request) == key.user:
        identity.open_with(request, key)
        request.session.pop(personal_keys.PRESENTED, None)
        return redirect("home")
    name = as_pupil(key.user).name if key.user.is_pupil else key.user.shown_name
    return render(request, "account_management/open_key.html", {"name": name})


@require_POST
def leave_device(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and not player.is_guest:
        return redirect("account_logout")
    if player:
        pause_everywhere(player)
    hand_over_device(request, None)
    return redirect("home" if player and not player.is_pupil else "enter-code")
