"""A game as one line of a history."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User, translated
from games.clubs.naming import Names
from games.play.models import Game, Result, Seat, Source
from games.play.naming import setter_name, shown_name
from games.records.history import Played


class Line(NamedTuple):
    game: Game
    seat: Seat
    title: str
    """Who it was against, or what it was if nobody."""
    is_name: bool
    details: list[str]
    verdict: str
    cells: list[str]
    """The final board, from the player's side."""

    @property
    def rating_change(self) -> str:
        return f"{self.seat.rating_change:+d}".replace("-", "−")


def line(played: Played, subject: User, names: Names) -> Line:
    match, seat = played
    game = match.game
    view = match.view(match.seat_of(names.reader_id))
    details = []
    if played.opponent:
        title = shown_name(played.opponent, names)
        details.append(str(match.kind.title))
    elif seat.user_id != subject.pk:
        title = shown_name(seat, names)
        details.append(_("A word for a friend"))
    elif setter := setter_name(game, names):
        title = translated(setter)
        details.append(
            _("A set word") if game.members_only or game.binding else _("A friend's word")
        )
    else:
        title = _("Word of the day") if game.day else str(match.kind.title)
    is_name = bool(details)
    if game.assisted:
        details.append(_("(practice)"))
    elif game.source == Source.LOCAL:
        details.append(_("(on a device)"))
    if secret := view.get("secret"):
        details.append(f"«{match.words.spelling(secret)}»")
    return Line(game, seat, title, is_name, details, _verdict(played), _cells(view, seat.number))


def _verdict(played: Played) -> str:
    seat = played.seat
    if played.match.kind.is_solo and seat.result == Result.WIN:
        return ngettext("%(n)d guess", "%(n)d guesses", seat.turns) % {"n": seat.turns}
    if played.match.kind.is_solo and seat.result == Result.LOSS:
        return pgettext("a game's result", "Not solved")
    verdicts: dict[str, str] = {
        "": pgettext("a game's result", "In play"),
        Result.WIN: pgettext("a game's result", "Win"),
        Result.DRAW: pgettext("a game's result", "Draw"),
        Result.LOSS: pgettext("a game's result", "Loss"),
        Result.ABORTED: pgettext("a game's result", "Called off"),
    }
    return verdicts[seat.result]


def _cells(view: dict, seat: int) -> list[str]:
    sides = {str(seat): "own", str(1 - seat): "opponent", ".": ""}
    cells = [sides[owner] for owner in view.get("owners", "")]
    return cells[::-1] if seat else cells
