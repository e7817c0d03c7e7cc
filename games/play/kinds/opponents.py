"""СловоБой's ladder: the five levels, and three opponents between the last two."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.core.refusals import Refusal
from games.play.kinds.levels import SLOVOBOY
from games.play.models import Seat

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

COUNTS_AS = 4
"""The level that is stored, shown and ranked for an opponent who isn't one of the five."""


class Opponent(NamedTuple):
    id: str
    rating: int
    """From `python -m benchmarks.ladder`."""
    level: int | None
    name: "StrOrPromise"
    description: "StrOrPromise"

    @property
    def portrait(self) -> str:
        return f"portraits/{self.id}.svg"


OPPONENTS = (
    Opponent("first-grader", 1040, *SLOVOBOY[0]),
    Opponent("pupil", 1260, *SLOVOBOY[1]),
    Opponent("bookworm", 1500, *SLOVOBOY[2]),
    Opponent("philologist", 1730, *SLOVOBOY[3]),
    Opponent(
        "librarian", 1980, None, _("Librarian"), _("Careful: thinks of your answer before moving.")
    ),
    Opponent(
        "crossworder",
        2170,
        None,
        _("Crossworder"),
        _("Loves a long word, and sets traps a move ahead."),
    ),
    Opponent(
        "professor",
        2370,
        None,
        _("Professor"),
        _("Plans two moves ahead, and uses up the words that you need."),
    ),
    Opponent("academician", 3400, *SLOVOBOY[4]),
)


def opponent_named(name: str) -> Opponent:
    for opponent in OPPONENTS:
        if opponent.id == name:
            return opponent
    names = ", ".join(opponent.id for opponent in OPPONENTS)
    message = gettext("Choose one of these opponents: %(names)s.")
    raise Refusal("bad_request", message % {"names": names})


def opponent_in(seat: Seat) -> Opponent | None:
    """None for a person, and in the other games."""
    if seat.opponent:
        return opponent_named(seat.opponent)
    if seat.kind != "slovoboy" or not seat.level:
        return None
    return next(opponent for opponent in OPPONENTS if opponent.level == seat.level)
