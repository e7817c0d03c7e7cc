"""The page of friends: who is online, and how they did with the day's word."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.visitors import current_player, required_player
from games.core.refusals import Refusal
from games.lobby.forms import DAY
from games.lobby.queries.friends import friends_of
from games.social import actions
from games.social import queries as social

ACTIONS = {
    "befriend": actions.befriend,
    "part": actions.part,
    "block": actions.block,
    "unblock": actions.unblock,
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request)
    player, act = required_player(request), request.POST.get("act", "")
    try:
        if act not in ACTIONS:
            raise Refusal("bad_request", _("Reload the page and try again."))
        other = social.other_named(player, request.POST.get("name", ""))
        ACTIONS[act](player, other)
    except Refusal as refusal:
        return _show(request, refusal)
    if "from_profile" in request.POST:
        return redirect("profile", other.name)
    if social.relation(player, other) == "outgoing":
        messages.success(request, _("Your request has been sent."))
    return redirect("friends")


def _show(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context: dict[str, object] = {"refusal": refusal, "slow_turn": DAY}
    if player := current_player(request):
        context |= {
            "friends": friends_of(player),
            "incoming": social.incoming(player),
            "outgoing": social.outgoing(player),
            "blocked": social.blocked(player),
        }
    return render(request, "lobby/friends.html", context, status=refusal.status if refusal else 200)
