"""An invitation's page, for its author and for whoever opens the link."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User, translated
from accounts.personal_keys import own_key
from accounts.renaming import adopt, rename
from accounts.visitors import current_player, ensure_player, required_player
from games.clubs.naming import Names
from games.core import spreadsheets
from games.core.forms import cleaned
from games.core.origins import shared_origin
from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.lobby import actions
from games.lobby.forms import DAY, ClockForm, clock_name
from games.lobby.models import Challenge
from games.lobby.queries import challenges, words
from games.play.kinds import KINDS
from games.play.storage.match import load
from games.play.terms import is_slow
from games.rules.base import Json
from games.social import queries as social


@require_safe
@never_cache
def invitation(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """Starts nothing: a messenger may be fetching it for a preview."""
    return _invitation_page(request, challenge_id, None)


def _invitation_page(
    request: HttpRequest, challenge_id: str, refusal: Refusal | None
) -> HttpResponse:
    player = current_player(request)
    offer = challenges.seen_by(challenge_id, player)
    if _is_in_its_game(request, offer):
        return redirect("game", offer.game_id)
    if player and offer.many and (game_id := words.attempt_at(offer, player)):
        return redirect("game", game_id)
    kind, is_in_charge = KINDS[offer.kind], challenges.is_in_charge(offer, player)
    is_barred = False
    if player and offer.state == "open" and not is_in_charge:
        is_barred = not social.may_meet(player, offer.author)
        if is_barred and not social.blocks(player, offer.author):
            raise challenges.no_such_challenge()  # As accepting would.
    context: Json = {
        "challenge": offer,
        "kind": kind,
        "clock": clock_name(offer.turn_seconds),
        "link": shared_origin(request) + offer.get_absolute_url(),
        "is_slow": offer.terms.are_slow,
        "is_author": is_in_charge,
        "asks_name": offer.many and not offer.club_id and not _is_known(player, offer.author),
        "may_move": _may_move(offer, player),
        "blocks_author": is_barred,
        "paces": _paces(offer) if is_in_charge else [],
        "is_for_another": offer.to not in (None, player),
        "why_closed": None if offer.state == "open" else challenges.why_closed(offer),
        "page_title": _headline(offer, player),
        "page_description": _summary(offer),
        "page_picture": "word" if kind.is_solo else kind.name.partition("-")[0],
    }
    if offer.many and is_in_charge:
        context["results"] = words.results(offer, player)
    if offer.setup and "secret" in offer.setup and player == offer.author:
        context["own_secret"] = lexicon.current().spelling(offer.setup["secret"])
    context["refusal"] = refusal
    return render(
        request, "lobby/invitation.html", context, status=refusal.status if refusal else 200
    )


def _headline(offer: Challenge, reader: User | None) -> str:
    """A name that the site gave means nothing in a chat, only to one who met it here."""
    kind, author = KINDS[offer.kind], offer.author
    name = Names.read_by(reader).of_author(author, offer.club_id)
    is_given = name == author.name and (author.is_pupil or not author.has_chosen_name)
    if is_given and not (reader and reader == offer.to):
        text = _("Guess my word") if kind.is_solo else _("You are invited to play %(game)s")
    elif kind.is_solo:
        text = _("%(name)s has a word for you")
    else:
        text = _("%(name)s invites you to play %(game)s")
    return text % {"name": translated(name), "game": kind.title}


def _summary(offer: Challenge) -> str:
    if offer.state != "open":
        return challenges.why_closed(offer)
    kind = KINDS[offer.kind]
    if kind.is_solo:
        return f"{kind.title}. {kind.pitch}"
    pace = _("At leisure: %(clock)s.") if offer.terms.are_slow else _("A live game: %(clock)s.")
    return f"{pace % {'clock': clock_name(offer.turn_seconds).lower()}} {kind.pitch}"


def _paces(offer: Challenge) -> list[Json]:
    """The clocks between which its author chooses, unless they have picked another on the form."""
    names = {settings.TURN_SECONDS: _("Right now"), DAY: _("At leisure")}
    if not offer.has_free_clock or offer.turn_seconds not in names:
        return []
    return [{"seconds": each, "name": names[each], "clock": clock_name(each)} for each in names]


@require_POST
def set_clock(request: HttpRequest, challenge_id: str) -> HttpResponse:
    seconds = cleaned(ClockForm(request.POST))["turn_seconds"]
    try:
        actions.set_clock(challenge_id, required_player(request), seconds)
    except Refusal as refusal:
        if refusal.code != "challenge_closed":
            raise
    return redirect("challenge", challenge_id)


@require_http_methods(["GET", "HEAD", "POST"])
def give_name(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """A refused name has this address, so a reload may come here."""
    offer = challenges.seen_by(challenge_id, current_player(request))
    if request.method == "POST":
        player, name = required_player(request), request.POST.get("name", "").strip()
        try:
            if name:
                rename(player, name)
        except Refusal as refusal:
            if refusal.code != "name_taken":
                return _invitation_page(request, challenge_id, refusal)
            adopt(player, name)
    return redirect(offer)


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
    offer = challenges.seen_by(challenge_id, current_player(request))  # Before a guest is made.
    try:
        player = ensure_player(request)
        match, _is_new = actions.accept(challenge_id, player, alias)
        if "move" in request.POST and _may_move(offer, player):
            own_key(player)
            return redirect(f"{reverse('own-key')}?game={match.game.id}")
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


def _may_move(offer: Challenge, player: User | None) -> bool:
    """To another browser, by a personal link, with no clock running meanwhile."""
    has_time = offer.wait or is_slow(offer.turn_seconds)
    return has_time and (player is None or (player.is_guest and not player.is_pupil))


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
