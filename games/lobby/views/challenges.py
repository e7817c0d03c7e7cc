from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User, translated
from accounts.visitors import current_player, ensure_player, required_player
from games.clubs import queries as clubs
from games.clubs.models import Club
from games.clubs.naming import Names
from games.core import spreadsheets
from games.core.origins import shared_origin
from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.lobby import actions
from games.lobby.forms import DAY, ChallengeForm, clock_name
from games.lobby.models import Challenge
from games.lobby.queries import challenges, words
from games.play.kinds import KINDS, RATED_KINDS, Kind
from games.play.storage.match import load
from games.play.terms import read_kind, read_terms
from games.rules.base import Json


@require_safe
def new_challenge(request: HttpRequest) -> HttpResponse:
    kind = read_kind(request.GET.get("kind", RATED_KINDS[0]))
    initial: Json = {"to": request.GET.get("to"), "public": "public" in request.GET}
    initial["many"] = "many" in request.GET
    if "slow" in request.GET:
        initial["turn_seconds"] = DAY
    return _form_page(request, kind, _form(request, kind, initial=initial), status=200)


def _form(request: HttpRequest, kind: Kind, **content: Any) -> ChallengeForm:
    is_member, for_club = request.user.is_authenticated, "club" in request.GET
    return ChallengeForm(kind, is_member=is_member, for_club=for_club, **content)


def _club(request: HttpRequest) -> Club | None:
    """The one for which a leader is setting a word."""
    club_id = request.GET.get("club")
    return None if club_id is None else clubs.leader_of(club_id, current_player(request)).club


@require_http_methods(["GET", "HEAD", "POST"])
def create_challenge(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # A refused form has this address, so a reload may come here.
        return new_challenge(request)
    kind = read_kind(request.POST.get("kind", ""))
    form = _form(request, kind, data=request.POST)
    if not form.is_valid():
        return _form_page(request, kind, form, status=400)
    asked = dict(form.cleaned_data)
    to, in_lobby = asked.pop("to", None), asked.pop("public", False)
    watchers, club_id = asked.pop("watchers", ""), request.GET.get("club")
    many = asked.pop("many", club_id is not None)
    public = watchers == "all" if watchers else in_lobby or bool(to and not kind.is_solo)
    try:
        player = ensure_player(request)
        terms = read_terms(player, kind.name, **asked, public=public, wait=True)
        return redirect(
            actions.challenge(
                player, terms, to, from_page=True, in_lobby=in_lobby, many=many, club_id=club_id
            )
        )
    except Refusal as refusal:
        form.add_error("secret" if refusal.status == 422 else None, refusal.message)
        return _form_page(request, kind, form, status=refusal.status)


@require_safe
@never_cache
def invitation(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """Starts nothing: a messenger may be fetching it for a preview."""
    return _invitation_page(request, challenge_id, None)


def _invitation_page(
    request: HttpRequest, challenge_id: str, refusal: Refusal | None
) -> HttpResponse:
    player = current_player(request)
    offer, names = challenges.seen_by(challenge_id, player), Names.read_by(player)
    if _is_in_its_game(request, offer):
        return redirect("game", offer.game_id)
    if player and offer.many and (game_id := words.attempt_at(offer, player)):
        return redirect("game", game_id)
    kind, is_in_charge = KINDS[offer.kind], challenges.is_in_charge(offer, player)
    headline = (
        _("%(name)s has a word for you") if kind.is_solo else _("%(name)s invites you to play")
    )
    context: Json = {
        "challenge": offer,
        "kind": kind,
        "clock": clock_name(offer.turn_seconds),
        "link": shared_origin(request) + offer.get_absolute_url(),
        "is_slow": offer.terms.are_slow,
        "is_author": is_in_charge,
        "asks_name": offer.many and not offer.club_id and not _is_known(player, offer.author),
        "is_for_another": offer.to not in (None, player),
        "why_closed": None if offer.state == "open" else challenges.why_closed(offer),
        "page_title": headline % {"name": translated(names.of_author(offer.author, offer.club_id))},
        "page_description": _("%(game)s, live in the browser.") % {"game": kind.title},
    }
    if offer.many and is_in_charge:
        context["results"] = words.results(offer, player)
    if offer.setup and "secret" in offer.setup and player == offer.author:
        context["own_secret"] = lexicon.current().spelling(offer.setup["secret"])
    context["refusal"] = refusal
    return render(
        request, "lobby/invitation.html", context, status=refusal.status if refusal else 200
    )


@require_safe
@never_cache
def download_results(request: HttpRequest, challenge_id: str) -> HttpResponse:
    player = current_player(request)
    rows = words.results(challenges.seen_by(challenge_id, player), player)
    states = {"solved": _("Found it"), "playing": _("Guessing"), "lost": _("Didn't find it")}
    table = [[row["name"], states[row["state"]], row["guesses"]] for row in rows]
    heading = [_("Player"), _("Result"), pgettext("how many", "Guesses")]
    return spreadsheets.download("results.xlsx", {_("Results"): [heading, *table]})


@require_POST
def accept(request: HttpRequest, challenge_id: str) -> HttpResponse:
    alias = request.POST.get("name", "")
    challenges.seen_by(challenge_id, current_player(request))  # Before a stranger is made a guest.
    try:
        match, _is_new = actions.accept(challenge_id, ensure_player(request), alias)
        return redirect(match.game)
    except Refusal as refusal:
        if alias and refusal.code == "bad_request":
            return _invitation_page(request, challenge_id, refusal)
        if refusal.code != "challenge_closed":
            raise
        return redirect("challenge", challenge_id)  # Which says what became of it.


@require_POST
def cancel(request: HttpRequest, challenge_id: str) -> HttpResponse:
    player = required_player(request)
    offer = challenges.seen_by(challenge_id, player)
    if not offer.game_id:
        actions.cancel(challenge_id, player)
    return redirect(offer if offer.game_id or offer.many else "lobby")


def _is_known(player: User | None, reader: User) -> bool:
    """By more than a name that the site gave."""
    if player and player.is_pupil:
        return Names.read_by(reader).of(player) != player.name
    return bool(player and player.has_chosen_name)


def _is_in_its_game(request: HttpRequest, offer: Challenge) -> bool:
    player = current_player(request)
    if not (player and offer.game_id):
        return False
    return player == offer.author or load(offer.game_id).seat_of(player.pk) is not None


def _form_page(request: HttpRequest, kind: Kind, form: ChallengeForm, status: int) -> HttpResponse:
    context = {
        "kind": kind,
        "kinds": sorted(KINDS.values(), key=lambda each: each.is_solo),
        "form": form,
        "club": _club(request),
    }
    return render(request, "lobby/new_challenge.html", context, status=status)
