from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.visitors import current_player, required_player
from games.core.forms import cleaned
from games.notifications import actions, choosing, queries
from games.notifications.kinds import NotificationKind


class PageForm(forms.Form):
    before = forms.IntegerField(required=False, min_value=1, max_value=2**62)


@require_safe
@never_cache
def bell(request: HttpRequest) -> HttpResponse:
    player, before = current_player(request), cleaned(PageForm(request.GET))["before"]
    context = {
        "page": queries.page(player, before) if player else None,
        "unread": player and queries.unread(player),
    }
    return render(request, "notifications/list.html", context)


@require_POST
def read_all(request: HttpRequest) -> HttpResponse:
    actions.read(required_player(request))
    return redirect("notifications")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delivery(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    address = queries.confirmed_address(player)
    if request.method == "POST":
        choosing.choose(
            request,
            player,
            push=request.POST.getlist("push"),
            mail=request.POST.getlist("mail") if address else None,
            quiet_hours="quiet_hours" in request.POST,
            time_zone=request.POST.get("time_zone") or None,
        )
        messages.success(request, _("Saved."))
        return redirect("notification-settings")
    chosen = queries.delivery_of(player)
    zone = chosen.time_zone or timezone.get_default_timezone_name()
    cities = (name for name in choosing.time_zones() if "/" in name and "Etc/" not in name)
    context = {
        "kinds": NotificationKind.choices,
        "delivery": chosen,
        "address": address,
        "zone": zone,
        "zones": sorted({zone, "UTC", *cities}),
    }
    return render(request, "notifications/settings.html", context)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """A mail program posts here by itself (RFC 8058). Opening it changes nothing, because mail
    scanners open links."""
    user_id = choosing.owner_of(key)
    if is_done := request.method == "POST":
        choosing.stop_mail(user_id)
    return render(request, "notifications/unsubscribe.html", {"is_done": is_done})
