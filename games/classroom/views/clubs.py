"""The list of one's clubs, and a club's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.visitors import current_player, ensure_player, required_player
from games.classroom import queries as goings_on
from games.classroom.actions import clubs, members, pairing
from games.classroom.forms import Acts, PairingForm, attempt, form_page, page, ticked
from games.clubs import queries
from games.clubs.invitations import family_link, invitation
from games.clubs.queries import present
from games.core.forms import cleaned
from games.core.refusals import Refusal
from games.daily import scores
from games.play.bulls import daily
from games.play.kinds import KINDS, RATED_KINDS
from games.tournaments import queries as tournaments


@form_page
@never_cache
def own_clubs(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        name, is_class = request.POST.get("name", ""), "is_class" in request.POST
        try:
            return redirect(clubs.found(required_player(request), name, is_class=is_class))
        except Refusal as error:
            refusal = error
    return page(request, "list", refusal, places=queries.places_of(current_player(request)))


@form_page
@never_cache
def found_for_family(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        title, name = request.POST.get("title", ""), request.POST.get("name", "")
        try:
            return redirect(clubs.found_for_family(ensure_player(request), title, name))
        except Refusal as error:
            refusal = error
    return page(request, "family", refusal)


@form_page
@never_cache
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    place, refusal = queries.place_in(club_id, current_player(request)), None
    user, shown = place.user, place.club
    if request.method == "POST":
        acts: Acts = {
            "pair": lambda: pairing.pair_everyone(
                user, club_id, **cleaned(PairingForm(request.POST))
            ),
            "new-code": lambda: clubs.set_code(user, club_id, is_open=True),
            "no-code": lambda: clubs.set_code(user, club_id, is_open=False),
            "put-back": lambda: members.put_back(user, club_id, ticked(request)[0]),
            "forget": lambda: members.forget(user, club_id, ticked(request)[0]),
            "close": lambda: clubs.close(user, club_id),
            "reopen": lambda: clubs.reopen(user, club_id),
        }
        if not (refusal := attempt(request, acts)):
            return redirect(shown)
    games, here = goings_on.games_under_way(shown), present(shown)
    table = None if shown.is_class else scores.table(place)
    return page(
        request,
        "club",
        refusal,
        club=shown,
        place=place,
        leads=place.is_leader and not shown.is_closed,
        own_game=games.get(user.pk),
        members=[(each, each in here, games.get(each.user_id)) for each in queries.members(shown)],
        removed=place.is_leader and queries.members(shown, is_removed=True),
        invitation=place.is_leader and invitation(request, shown),
        tournaments=tournaments.on_page_of(shown, user),
        words=goings_on.words(place),
        table=table,
        words_by_day=table and scores.words_by_day(table, place),
        daily=table and daily.status(user),
        family_link=table and place.is_leader and family_link(request, shown),
        kinds=[KINDS[name] for name in RATED_KINDS],
    )


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    members.leave(queries.place_in(club_id, current_player(request)).user, club_id)
    return redirect("clubs")
