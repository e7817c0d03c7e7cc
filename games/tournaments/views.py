from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.visitors import current_player, ensure_player, required_player
from games.clubs import queries as clubs
from games.clubs.invitations import invitation
from games.clubs.naming import Names
from games.core import limits, spreadsheets
from games.core.forms import cleaned
from games.core.origins import shared_origin
from games.core.refusals import Refusal
from games.lobby.forms import clock_name
from games.tournaments import pasted, queries, results
from games.tournaments.actions import creating, entering, running, weekly
from games.tournaments.forms import PageForm, TournamentForm, WeeklyForm, length_name
from games.tournaments.models import Format, Tournament
from games.tournaments.standings import Standings


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    number = cleaned(PageForm(request.GET))["page"] or 1
    context = {"page": queries.page(current_player(request), number), "number": number}
    return render(request, "tournaments/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    """Pasted words that can't be used are shown with their reasons, and left out if told."""
    if not isinstance(request.user, User):
        return redirect_to_login(request.get_full_path())
    asked, club_id = request.GET.get("format"), request.GET.get("club")
    format = Format(asked) if asked in Format.values else Format.ARENA
    place = clubs.place_in(club_id, request.user) if club_id else None
    club = place and (clubs.as_leader(place) if place.club.is_class else place).club
    data = request.POST if request.method == "POST" else None
    form = TournamentForm(format, data, initial={"name": format.label})
    checked, status = [], 400 if data else 200
    if form.is_valid():
        terms: dict[str, Any] = {"kind": "bulls", **form.cleaned_data}
        del terms["zone"]
        try:
            text, polite = terms.pop("secrets", ""), bool(club and club.is_class)
            if checked := pasted.read(text, polite=polite):
                terms |= {
                    "secrets": [each.secret for each in checked if each.secret],
                    "count": None,
                }
            is_agreed = _problems(checked) in ("", request.POST.get("leave_out"))
            if is_agreed and "preview" not in request.POST:
                made = creating.create(request.user, format=format, club=club_id, **terms)
                return redirect(made)
            status = 200
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    context = {
        "form": form,
        "format": format.value,
        "formats": Format.choices,
        "club": club,
        "checked": checked,
        "problems": _problems(checked),
        "usable": sum(not each.problem for each in checked),
    }
    return render(request, "tournaments/new.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def weekly_of_club(request: HttpRequest, club_id: str) -> HttpResponse:
    leader = clubs.leader_of(club_id, current_player(request))
    if "stop" in request.POST:
        weekly.stop_for_club(leader.user, club_id)
        return redirect(leader.club)
    known = queries.weekly_of(leader.club)
    form = WeeklyForm(known, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            weekly.set_for_club(leader.user, club_id, **form.fields_of_weekly())
            return redirect(leader.club)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    context = {"club": leader.club, "form": form, "weekly": known}
    return render(request, "tournaments/weekly.html", context, status=400 if form.errors else 200)


def _problems(checked: list[pasted.Checked]) -> str:
    return " ".join(each.text for each in checked if each.problem)


def _context(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    player = current_player(request)
    tournament = queries.seen_by(tournament_id, player)
    standings, names = Standings(tournament), Names.read_by(player)
    first = standings.common(names) | standings.own(player, names)
    first["boards"] = standings.boards(names)
    return {
        "tournament": tournament,
        "first": first | {"now": timezone.now().isoformat()},
        "is_in_charge": queries.is_in_charge(tournament, player),
        "is_leader": clubs.leads(tournament.club_id, player),
        "clock": tournament.turn_seconds and clock_name(tournament.turn_seconds),
        "length": tournament.minutes and length_name(tournament.minutes),
        "link": shared_origin(request) + tournament.get_absolute_url(),
        "page_title": tournament.name,
        "page_description": f"{tournament.get_format_display()} · {tournament.game.title}",
        "page_picture": "tournament",
    }


@require_safe
@never_cache
def page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render(request, "tournaments/tournament.html", _context(request, tournament_id))


@require_safe
@never_cache
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    context = _context(request, tournament_id)
    if context["is_leader"]:
        context["invitation"] = invitation(request, context["tournament"].club)
    return render(request, "tournaments/projector.html", context)


@require_POST
def act(request: HttpRequest, tournament_id: str, action: str) -> HttpResponse:
    tournament = queries.seen_by(tournament_id, current_player(request))
    if action == "join" and tournament.rated and not request.user.is_authenticated:
        return redirect_to_login(tournament.get_absolute_url())
    player = ensure_player(request) if action == "join" else required_player(request)
    try:
        ACTIONS[action](tournament, player)
    except Refusal as refusal:
        if refusal.status not in (400, 409):
            raise
        messages.error(request, refusal.message)
    game_id = tournament.entrants.filter(user=player).values_list("game_id", flat=True).first()
    if game_id and action == "join":
        return redirect("game", game_id)
    is_on_screen = request.POST.get("from") == "projector"
    return redirect("tournament-projector", tournament.id) if is_on_screen else redirect(tournament)


ACTIONS = {
    "join": entering.join,
    "enter-present": entering.enter_present,
    "pause": entering.pause,
    "leave": entering.leave,
    "start": running.start_now,
    "end": running.end_now,
}


@require_safe
@never_cache
def full_results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    player = current_player(request)
    standings = Standings(queries.seen_by(tournament_id, player))
    has_words = results.may_see_words(standings.tournament, player)
    context = {
        "tournament": standings.tournament,
        "lines": results.by_player(standings, Names.read_by(player)),
        "words": results.by_word(standings) if has_words else [],
    }
    return render(request, "tournaments/results.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, tournament_id: str) -> HttpResponse:
    player = current_player(request)
    tournament = queries.seen_by(tournament_id, player)
    limits.check_rate("exports", player.pk if player else limits.address(request))
    sheets = results.sheets(Standings(tournament), player)
    return spreadsheets.download(f"tournament-{tournament.id}.xlsx", sheets)


@require_safe
def calendar_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    from games.tournaments import calendar  # Its library is slow to load.

    tournament: Tournament = queries.seen_by(tournament_id, current_player(request))
    if tournament.starts_at is None:
        raise Refusal("not_found", _("This tournament has no set time."))
    return HttpResponse(
        calendar.file_for(tournament, shared_origin(request)),
        "text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="tournament.ics"'},
    )
