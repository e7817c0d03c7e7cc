"""What a game is to be played under, and which requests go together."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal
from games.play import refusals
from games.play.kinds import KINDS, Kind
from games.rules.base import Json

LONGEST_TURN = 24 * 3600


@dataclass(frozen=True)
class Terms:
    kind: Kind
    turn_seconds: int
    rated: bool = False
    public: bool = True
    seat: int | None = None
    """The seat of whoever asked; None to draw it by lot."""
    setup: Json | None = None
    """A board or a secret that a player chose; None to have it dealt."""

    @property
    def are_standard(self) -> bool:
        return self.setup is None and self.turn_seconds == standard_clock(self.kind)


def standard_clock(kind: Kind) -> int:
    return 0 if kind.is_solo else settings.TURN_SECONDS


def bad_terms(message: str) -> Refusal:
    return Refusal("bad_request", message)


def read_kind(name: str) -> Kind:
    if name not in KINDS:
        raise bad_terms(_("Choose one of these games: %(kinds)s.") % {"kinds": ", ".join(KINDS)})
    return KINDS[name]


def read_terms(
    user: User,
    kind: str,
    *,
    seat: int | None = None,
    turn_seconds: int | None = None,
    rated: bool = False,
    public: bool = True,
    **choices: str | None,
) -> Terms:
    """The terms that a player asks for. `choices` are by their term: `board`, `secret`."""
    game = read_kind(kind)
    if seat is not None and seat not in range(game.rules.seats):
        raise bad_terms(_("This game has no such seat."))
    if turn_seconds is None:
        turn_seconds = standard_clock(game)
    if turn_seconds and game.is_solo:
        raise bad_terms(_("This game is played without a clock."))
    if not 0 <= turn_seconds <= LONGEST_TURN:
        raise bad_terms(
            _("A turn lasts up to %(longest)d seconds; 0 means no clock.")
            % {"longest": LONGEST_TURN}
        )

    chosen = {term: text for term, text in choices.items() if text is not None}
    for term in chosen:
        if not game.chosen or game.chosen.term != term:
            raise bad_terms(_("This game takes no “%(term)s”.") % {"term": term})
    if rated:
        if user.is_guest:
            raise bad_terms(_("Sign up to play rated games."))
        if game.is_solo or chosen or seat is not None or turn_seconds != standard_clock(game):
            raise bad_terms(
                _("A rated game is for two, with the standard clock, a fair deal and seats by lot.")
            )

    setup = None
    if game.chosen and chosen:
        with refusals.in_words("nouns"):
            setup = game.chosen.read(chosen[game.chosen.term])
    return Terms(game, turn_seconds, rated, public, seat, setup)
