"""The pages by which somebody comes into a club: a code, and then a name."""

import re

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import personal_keys
from accounts.models import User
from accounts.visitors import create_guest, current_player, remember_guest
from games.classroom.actions import cards, members
from games.clubs import queries
from games.clubs.models import CODE_LENGTH, Club
from games.core import limits
from games.core.refusals import Refusal
from games.daily import sharing
from games.notifications.devices import hand_over_device
from games.play.models import Game

MISTYPED = "mistyped"

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    """One field takes a club's code or a card's. Every answer to it is a redirect, and what was
    mistyped is shown only once, so that the browser's history holds nothing of a card."""
    if request.method != "POST":
        return render(request, "clubs/code.html", request.session.pop(MISTYPED, {}))
    typed, address = request.POST.get("code", "").strip()[:100], limits.address(request)
    typed = re.sub(r".*/(?:join|key)/([^/?#\s]+).*", r"\1", typed)  # A link from a chat.
    try:
        if sum(map(str.isalnum, typed)) < 2 * CODE_LENGTH:
            return redirect(queries.with_code(typed, address).joining_path)
        personal_keys.present(request.session, personal_keys.find(typed, address))
        return redirect("confirm-key")
    except Refusal as refusal:
        request.session[MISTYPED] = {"typed": typed, "problem": refusal.message}
        return redirect("enter-code")


@form_page
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A browser's guest may be whoever had it last, so they are asked whether to bring that
    guest's games or to start afresh."""
    club = queries.with_code(code, limits.address(request))
    player, refusal = current_player(request), None
    places = list(queries.places_of(player))
    place = next((each for each in places if each.club == club), None)
    guest = player if player and player.is_guest else None
    is_for_daily = "daily" in request.GET and not club.is_class
    if place and not guest:
        return redirect(club)
    has_past = guest is not None and bool(
        (places and not is_for_daily)
        or place
        or guest.is_pupil
        or (club.is_class and (guest.has_chosen_name or guest.seats.exists()))
    )
    may_stay = not place and (guest is None or cards.may_join(guest, club))
    is_likely_same = not (guest and guest.is_pupil)
    stays = may_stay and bool(request.POST.get("same", is_likely_same))
    if request.method == "POST":
        try:
            with transaction.atomic():
                user = (stays and player) or create_guest(limits.address(request))
                members.join(club, user, request.POST.get("name", ""))
        except Refusal as error:
            refusal = error
        else:
            if user != player:
                hand_over_device(request, user)
            elif (
                user.is_pupil
            ):  # The link that may have opened this browser has given way to a card.
                remember_guest(request.session, user)
            return redirect(_next_after_joining(club, user) if is_for_daily else club)
    is_named = player and player.has_chosen_name and not player.is_pupil and not place
    context = {
        "club": club,
        "place": place,
        "has_past": has_past,
        "may_stay": may_stay,
        "stays": stays,
        "refusal": refusal,
        "is_for_daily": is_for_daily,
        "known_as": player.name if player and is_named and not club.is_class else "",
        "page_title": _invitation_to(club),
        "page_description": (
            _("One word a day for everybody, and a table of who took fewer guesses.")
            if is_for_daily
            else _("Word games together. A name is all it takes to join.")
        ),
        "page_picture": "daily" if is_for_daily else "club",
    }
    return render(request, "clubs/join.html", context, status=refusal.status if refusal else 200)


def _next_after_joining(club: Club, user: User) -> Game | Club:
    """A word that they have already played counts, and so they see the table."""
    match = sharing.play_today(user)
    return club if match.is_over else match.game


def _invitation_to(club: Club) -> str:
    if club.is_class:
        return _("Join the class “%(title)s”") % {"title": club.name}
    owner = club.members.filter(user=club.owner_id).values_list("name", flat=True).first()
    said = {"name": owner or club.owner.name, "title": club.name}
    return _("%(name)s invites you to “%(title)s”") % said
