"""The pages that only a club's leaders have."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import personal_keys
from accounts.visitors import current_player
from games.classroom import progress
from games.classroom.actions import cards, clubs, members
from games.classroom.forms import Acts, attempt, form_page, page, ticked
from games.clubs import queries
from games.clubs.invitations import invitation, joining_address
from games.clubs.naming import Names
from games.core import codes, limits, spreadsheets
from games.core.origins import shared_origin
from games.lobby.queries.words import words_of
from games.records import history, listing
from games.tournaments import queries as tournaments

# Of activities, and of a member's wrong words. The workbook has them all.
MOST_SHOWN = 12


@form_page
@never_cache
def member(request: HttpRequest, club_id: str, member_id: int) -> HttpResponse:
    leader, refusal = queries.leader_of(club_id, current_player(request)), None
    user, place = leader.user, queries.member(leader, member_id)
    if request.method == "POST":
        acts: Acts = {
            "rename": lambda: members.rename(
                user, club_id, member_id, request.POST.get("name", "")
            ),
            "remove": lambda: members.remove(user, club_id, member_id),
            "promote": lambda: members.set_leader(user, club_id, member_id, True),
            "demote": lambda: members.set_leader(user, club_id, member_id, False),
            "renew": lambda: cards.renew(user, club_id, [member_id]),
        }
        if not (refusal := attempt(request, acts)):
            is_card = request.POST["act"] == "renew"
            return (
                _to_new_cards(request, club_id, [member_id]) if is_card else redirect(leader.club)
            )
    played, names = (
        history.page(place.user, user, history.Filter(club_id=club_id)),
        Names.read_by(user),
    )
    return page(
        request,
        "member",
        refusal,
        club=leader.club,
        member=place,
        has_card=leader.club.is_class and personal_keys.has_card(place.user),
        lines=[listing.line(each, place.user, names) for each in played.games],
    )


@form_page
@never_cache
def move(request: HttpRequest, club_id: str) -> HttpResponse:
    leader, refusal = queries.leader_of(club_id, current_player(request)), None
    if request.method == "POST":
        to_id = request.POST.get("to", "")
        acts: Acts = {"move": lambda: members.move(leader.user, club_id, ticked(request), to_id)}
        if not (refusal := attempt(request, acts)):
            messages.success(request, _("They are in this class now, with their cards and games."))
            return redirect("club", to_id)
    pupils = [each for each in queries.members(leader.club) if not each.is_leader]
    classes = queries.sister_classes(leader)
    return page(request, "move", refusal, club=leader.club, pupils=pupils, classes=classes)


@form_page
@never_cache
def print_cards(request: HttpRequest, club_id: str) -> HttpResponse:
    leader, refusal = queries.leader_of(club_id, current_player(request)), None
    if request.method == "POST":
        acts: Acts = {"renew": lambda: cards.renew(leader.user, club_id, ticked(request))}
        if not (refusal := attempt(request, acts)):
            return _to_new_cards(request, club_id, ticked(request))
    origin, chosen = shared_origin(request), request.GET.getlist("member")
    printed = [
        (place, codes.spaced(key.code, 4), origin + key.get_absolute_url(), str(place.pk) in chosen)
        for place, key in queries.cards(leader)
    ]
    address = joining_address(request)
    return page(request, "cards", refusal, club=leader.club, cards=printed, address=address)


def _to_new_cards(request: HttpRequest, club_id: str, member_ids: list[int]) -> HttpResponse:
    messages.success(request, _("The new cards are ticked, ready to print."))
    return redirect(reverse("club-cards", args=[club_id], query={"member": member_ids}))


@require_safe
@never_cache
def progress_table(request: HttpRequest, club_id: str) -> HttpResponse:
    leader = queries.leader_of(club_id, current_player(request))
    table = progress.table(leader)
    return page(request, "progress", None, club=leader.club, table=table, most=MOST_SHOWN)


@require_safe
@never_cache
def download_progress(request: HttpRequest, club_id: str) -> HttpResponse:
    leader = queries.leader_of(club_id, current_player(request))
    limits.check_rate("exports", leader.user_id)
    rows = progress.sheet(progress.table(leader))
    return spreadsheets.download(f"{leader.club.name}.xlsx", {_("Who has done what"): rows})


@form_page
@never_cache
def erase(request: HttpRequest, club_id: str) -> HttpResponse:
    leader = queries.leader_of(club_id, current_player(request))
    clubs.check_owner(leader)
    shown = leader.club
    if request.method == "POST":
        clubs.erase(leader.user, club_id)
        return redirect("clubs")
    counts = {
        "members": shown.members.count(),
        "tournaments": tournaments.of_club(shown).filter(is_called_off=False).count(),
        "words": len(words_of(shown)),
    }
    return page(request, "erase", None, club=shown, counts=counts)


@require_safe
@never_cache
def projector(request: HttpRequest, club_id: str) -> HttpResponse:
    shown = queries.leader_of(club_id, current_player(request)).club
    pupils = [each for each in queries.members(shown) if not each.is_leader]
    return page(
        request,
        "projector",
        None,
        club=shown,
        members=pupils,
        invitation=invitation(request, shown),
    )
