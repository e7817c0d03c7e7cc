from typing import TYPE_CHECKING, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.core import days, limits
from games.core.origins import origin_of
from games.core.refusals import Refusal
from games.engines.puzzles.base import Goal
from games.play.bulls import daily as daily_word
from games.puzzles import choosing, queries

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class About(NamedTuple):
    icon: str
    title: "StrOrPromise"
    task: "StrOrPromise"


GOALS = {
    Goal.SAVE: About(
        "flag", _("Save the game"), _("The opponent wins next turn. Find a word that stops them.")
    ),
    Goal.WIN_IN_TWO: About(
        "bolt",
        _("Win in two"),
        _("Make two threats to their base, or one that can't be stopped, and win next turn."),
    ),
    Goal.DEDUCE: About(
        "target", _("Deduce the word"), _("Exactly one noun fits all these answers. Name it.")
    ),
}


def _asker(request: HttpRequest) -> object:
    player = current_player(request)
    return player.pk if player else limits.address(request)


@require_safe
@never_cache
def hub(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "page_title": _("Puzzles"),
        "page_description": _("A few minutes a day, and nobody to wait for."),
        "page_picture": "puzzle",
        "goals": GOALS,
        "daily": daily_word.status(player),
        "today": queries.today(player),
    }
    return render(request, "puzzles/hub.html", context)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    goal = request.GET.get("goal")
    try:
        chosen = choosing.next_for(
            current_player(request), goal if goal in GOALS else None, _asker(request)
        )
    except Refusal as refusal:
        messages.info(request, refusal.message)
        return redirect("puzzles")
    return redirect(chosen)


@require_safe
@never_cache
def daily(request: HttpRequest, kind: str) -> HttpResponse:
    return redirect(choosing.of_the_day(kind, _asker(request)))


@require_safe
@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    found = choosing.by_id(puzzle_id, _asker(request))
    _icon, title, task = GOALS[Goal(found.goal)]
    context = {
        "puzzle": queries.shown(found, current_player(request), origin_of(request)),
        "is_daily": found.days.filter(day=days.today()).exists(),
        "page_title": title,
        "page_description": task,
        "page_picture": "puzzle",
    }
    return render(request, f"puzzles/{found.kind}.html", context)
