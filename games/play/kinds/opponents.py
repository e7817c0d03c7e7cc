"""Whom the computer plays as, in each game. The weakest is first."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

COUNTS_AS = 4
"""The level that is stored, shown and ranked for an opponent who has none."""


class Opponent(NamedTuple):
    level: int | None
    """From 1 to 5. Those who stand between the last two have none."""
    name: "StrOrPromise"
    description: "StrOrPromise"
    id: str = ""
    """Those on СловоБой's ladder have one, and with it a portrait and a rating."""
    rating: int = 0
    """From `python -m benchmarks.quality.ladder`."""

    @property
    def portrait(self) -> str:
        return f"portraits/{self.id}.svg"

    def columns(self) -> dict[str, int | str]:
        """As a seat stores it."""
        return {"level": self.level or COUNTS_AS, "opponent": "" if self.level else self.id}


SLOVOBOY = (
    Opponent(
        1,
        _("First-grader"),
        _("Knows only the simplest words, and prefers short ones."),
        "first-grader",
        1040,
    ),
    Opponent(
        2,
        _("Schoolchild"),
        _("Knows everyday words, but often overlooks a long one."),
        "pupil",
        1260,
    ),
    Opponent(
        3,
        _("Bookworm"),
        _("Well read, and never misses a win that it has a word for."),
        "bookworm",
        1500,
    ),
    Opponent(
        4,
        _("Philologist"),
        _("Knows rarer words too, and is seldom short of one."),
        "philologist",
        1730,
    ),
    Opponent(
        None, _("Librarian"), _("Careful: thinks of your answer before moving."), "librarian", 1980
    ),
    Opponent(
        None,
        _("Crossworder"),
        _("Loves a long word, and sets traps a move ahead."),
        "crossworder",
        2170,
    ),
    Opponent(
        None,
        _("Professor"),
        _("Plans two moves ahead, and uses up the words that you need."),
        "professor",
        2370,
    ),
    Opponent(
        5,
        _("Academician"),
        _("Knows the whole dictionary and thinks several moves ahead."),
        "academician",
        3400,
    ),
)
BULLS = (
    Opponent(1, _("Scatterbrain"), _("Keeps forgetting what it has already learned.")),
    Opponent(2, _("Amateur"), _("Reasons well, but often loses a clue.")),
    Opponent(3, _("Tracker"), _("Remembers about half of the clues, and uses them well.")),
    Opponent(4, _("Detective"), _("Seldom lets a clue slip.")),
    Opponent(5, _("Great detective"), _("Finds any word in six guesses at most.")),
)
