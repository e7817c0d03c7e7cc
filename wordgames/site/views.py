from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.clubs import queries as clubs
from games.core import days
from games.play.bulls import daily
from games.play.kinds import KINDS
from games.play.learning import ladder
from games.play.queries import running_games
from games.tournaments import queries as tournaments
from wordgames.site import queries

# The kind in which each page's game is played by two.
MATCH_KINDS = {"slovoboy": "slovoboy", "bulls": "bulls-duel"}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    running = [row for row in running_games(player) if row.game.day != days.today()]
    rows = [(row, KINDS[row.game.kind]) for row in running]
    # No game in which a person is waiting is folded away.
    shown = max(2, sum(row.is_awaited for row in running))
    context = {
        "running": rows[:shown],
        "more_running": rows[shown:],
        "has_slow_game": any(row.is_slow for row in running),
        "tournaments": tournaments.announced(player),
        "places": clubs.places_of(player).filter(club__is_closed=False, club__is_class=True)[:3],
        "offers": queries.offers(player),
        "daily": daily.status(player),
        "newcomer": queries.is_newcomer(player),
        "opponent": ladder.next_for(player),
    }
    return render(request, "site/home.html", context)


@require_safe
def about(request: HttpRequest, kind: str) -> HttpResponse:
    match_kind = KINDS[MATCH_KINDS[kind]]
    context: dict[str, object] = {
        "game": kind,
        "page_title": KINDS[kind].title,
        "page_picture": kind,
        "match_kind": match_kind,
        "level": queries.usual_level(current_player(request), match_kind.name),
        "turn_seconds": settings.TURN_SECONDS,
    }
    if kind == "slovoboy":
        player = current_player(request)
        beaten, opponent = ladder.beaten_by(player), ladder.next_for(player)
        context |= {"beaten": beaten, "opponent": opponent}
    return render(request, f"site/{kind}.html", context)
