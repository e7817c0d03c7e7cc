from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import current_player, ensure_player
from games.lobby.forms import DAY, clock_name
from games.lobby.queries import overview
from games.play.kinds import KINDS, RATED_KINDS
from games.play.terms import read_kind


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "kinds": [KINDS[name] for name in RATED_KINDS],
        "clock": clock_name(settings.TURN_SECONDS),
        "slow_turn": DAY,
        "lobby": overview.as_seen_by(player),
    }
    return render(request, "lobby/lobby.html", context)


@require_POST
def seek(request: HttpRequest) -> HttpResponse:
    """A search belongs to a socket, which a stranger can't open as anybody. This makes a guest."""
    kind = read_kind(request.POST.get("kind", ""))
    ensure_player(request)
    # The query makes this another address than the page's own, so that the browser loads it.
    return redirect(f"{reverse('lobby')}?as=guest#seek={kind.name}")
