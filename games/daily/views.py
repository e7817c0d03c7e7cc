from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.visitors import current_player, ensure_player, required_player
from games.core import days
from games.core.forms import cleaned
from games.core.origins import redirect_back
from games.daily import reminders, sharing
from games.notifications import choosing
from games.notifications import queries as notifications
from games.notifications.kinds import NotificationKind
from games.play.bulls import daily
from games.play.models import Result, Seat
from games.rules.base import Json


class ReminderForm(forms.Form):
    hour = forms.IntegerField(required=False)
    time_zone = forms.CharField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def landing(request: HttpRequest, game_id: str | None = None) -> HttpResponse:
    """Where a shared result or a reminder leads. Opening it starts nothing: a messenger may be
    fetching it for a preview."""
    shared, player = sharing.attempt_in(game_id) if game_id else None, current_player(request)
    if request.method == "POST":
        player = ensure_player(request)
        match = sharing.follow(player, shared) if shared else sharing.play_today(player)
        return redirect(match.game)
    if shared and player and shared.user == player:
        return redirect(shared.game)
    day = shared.game.day if shared else None
    context: Json = {
        "daily": daily.status(player),
        "page_title": _headline(shared) if shared else _("Word of the day"),
        "page_description": _("One word for everybody, and one game to find it."),
        "page_picture": "daily",
        "shared": shared,
    }
    if day and day != days.today():
        context |= {"past_day": day, "may_practise": day < daily.first_open_day()}
    return render(request, "daily/landing.html", context)


def _headline(shared: Seat) -> str:
    """Russian verbs of the past have a gender, which a name doesn't tell, so there is no verb."""
    found = ngettext("in %(n)d guess. And you?", "in %(n)d guesses. And you?", shared.turns)
    said = {
        "result": found % {"n": shared.turns}
        if shared.result == Result.WIN
        else _("held out. Can you find it?")
    }
    if not (shared.user and shared.user.has_chosen_name and shared.user.has_profile):
        return _("The word of the day %(result)s") % said
    return _("%(name)s: the word of the day %(result)s") % (said | {"name": shared.user.name})


@require_POST
def choose_reminder(request: HttpRequest) -> HttpResponse:
    """Where no device takes push, it is asked for by mail too, or it would reach only the bell."""
    player, asked = required_player(request), cleaned(ReminderForm(request.POST))
    mailed = set(notifications.delivery_of(player).mailed) - {NotificationKind.DAILY_WORD}
    if asked["hour"] is not None:
        if notifications.confirmed_address(player) and not player.subscriptions.exists():
            mailed.add(NotificationKind.DAILY_WORD)
        zone = asked["time_zone"] if asked["time_zone"] in choosing.time_zones() else None
        choosing.choose(request, player, mail=mailed, time_zone=zone)
    reminders.choose(player, asked["hour"])
    return redirect_back(request)
