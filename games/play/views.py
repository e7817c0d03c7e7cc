from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import translated
from accounts.visitors import current_player, ensure_player
from games.clubs import queries as clubs
from games.clubs.naming import Names
from games.core import days
from games.core.forms import cleaned
from games.core.origins import origin_of, shared_origin
from games.play import naming, queries, rematches, starting
from games.play.bulls import notebooks
from games.play.bulls.daily import past
from games.play.learning import hints, ladder
from games.play.live import snapshots
from games.play.storage.match import load_for
from games.play.terms import read_terms


class PlayForm(forms.Form):
    kind = forms.CharField()
    level = forms.IntegerField(required=False)
    opponent = forms.CharField(required=False, empty_value=None)
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    seat = forms.IntegerField(required=False)
    turn_seconds = forms.IntegerField(required=False)
    wait = forms.BooleanField(required=False)
    daily = forms.BooleanField(required=False)


class PastDaysForm(forms.Form):
    before = forms.DateField(required=False, input_formats=["%Y-%m-%d"])


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    asked = cleaned(PlayForm(request.POST))
    level, name = asked.pop("level"), asked.pop("opponent")
    daily, day = asked.pop("daily"), asked.pop("day")
    player = ensure_player(request)
    terms = read_terms(player, **asked)
    opponent = starting.read_opponent(terms.kind, level, name)
    if opponent and terms.seat is None and not queries.has_played_computer(player, terms.kind.name):
        terms = replace(terms, seat=0)  # A newcomer shouldn't have to make sense of a move first.
    match, _is_new = starting.start_alone(player, terms, opponent, daily=daily, past_day=day)
    return redirect(match.game)


@require_POST
def as_guest(request: HttpRequest) -> HttpResponse:
    """For a page's script: a stranger becomes a guest by doing something, and not by looking."""
    ensure_player(request)
    return HttpResponse(status=204)


@require_safe
@never_cache
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    player = current_player(request)
    match = load_for(game_id, player)
    seat = match.seat_of(player.pk if player else None)
    notebook = None
    if seat is not None and match.kind.has_notebook:
        notebook = notebooks.marks_of(match.seats[seat])
    opponent = match.computer if match.computer and match.computer.id else None
    names, club_id = Names.read_by(player), match.game.club_id
    setter = naming.setter_name(match.game, names)
    context = {
        "opponent": opponent,
        "next_opponent": opponent and ladder.above(opponent),
        "has_hints": seat is not None and not match.is_over and not hints.why_none(match),
        "computer": match.computer,
        "snapshot": snapshots.for_player(match, player, origin_of(request), names),
        "shared_origin": shared_origin(request),
        "link": shared_origin(request) + match.game.get_absolute_url(),
        "is_todays": match.game.day == days.today(),
        "is_first_win": seat is not None and queries.would_be_first_win(match, match.seats[seat]),
        "kind": match.kind,
        "notebook": notebook,
        "game": match.game,
        # Its players keep a club's game when they have lost the club.
        "may_go_back": not match.game.members_only or clubs.is_in(club_id, player),
        "is_between_people": match.is_between_people,
        "is_unwelcome": rematches.is_unwelcome(match, player),
        "own_secret": match.secret_set_by(player.pk if player else None),
        "soloist": naming.shown_name(match.seats[0], names) if match.kind.is_solo else None,
        "setter": setter and translated(setter),
        "page_title": naming.headline(match, names),
        "page_description": naming.summary(match, names),
        "page_picture": naming.picture(match),
    }
    return render(request, match.kind.template, context)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    """The most urgent game that waits for this player, or else the home page."""
    player = current_player(request)
    seat = queries.turns_waiting([player.pk]).first() if player else None
    return redirect("game", seat.game_id) if seat else redirect("home")


@require_safe
def lesson(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, f"play/{kind}_lesson.html")


@require_safe
def solver(request: HttpRequest) -> HttpResponse:
    return render(request, "play/solver.html")


@require_safe
@never_cache
def past_words(request: HttpRequest) -> HttpResponse:
    days, older = past(current_player(request), cleaned(PastDaysForm(request.GET))["before"])
    return render(request, "play/past_words.html", {"days": days, "older": older})
