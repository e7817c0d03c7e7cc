"""A guest's own pages: their name, their personal link, and leaving a shared computer."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import personal_keys
from accounts.visitors import current_player, ensure_player, required_player
from games.core import limits
from games.core.origins import shared_origin
from games.core.refusals import Refusal
from games.membership.actions import identity
from games.notifications.devices import hand_over_device

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@never_cache
def choose_name(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("settings")
    refusal, back = None, request.GET.get("next", "")
    if request.method == "POST":
        try:
            identity.rename(ensure_player(request), request.POST.get("name", ""))
        except Refusal as error:
            refusal = error
        else:
            is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
            return redirect(back if is_ours and back.isprintable() else "settings")
    status = refusal.status if refusal else 200
    return render(request, "membership/name.html", {"refusal": refusal}, status=status)


@form_page
@never_cache
def own_key(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None or not player.is_guest:
        return redirect("settings")
    key = getattr(player, "personal_key", None)
    if request.method == "POST":
        if "renew" in request.POST:
            identity.renew_key(request, player)
            messages.success(request, _("The old link no longer works."))
        personal_keys.key_of(player)
        return redirect("own-key")
    link = key and shared_origin(request) + key.get_absolute_url()
    return render(request, "membership/own_key.html", {"link": link})


@form_page
@never_cache
def open_key(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link changes nothing: a messenger may be fetching it for a preview."""
    key = personal_keys.find(code, limits.address(request))
    if request.method == "POST" or current_player(request) == key.user:
        if request.method == "POST":
            identity.open_with(request, key)
        return redirect("home")
    return render(request, "membership/open_key.html", {"owner": key.user})


@require_POST
def leave_device(request: HttpRequest) -> HttpResponse:
    if not required_player(request).is_guest:
        return redirect("account_logout")
    was_in_class = required_player(request).is_pupil
    hand_over_device(request, None)
    return redirect("enter-code" if was_in_class else "home")
