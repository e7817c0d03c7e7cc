"""Whom the computer plays as, in each game. The weakest is first."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, eq=False)  # Comparing two by their fields would translate them.
class Opponent:
    level: int | None
    """From 1 to 5. Those who stand between two levels have none."""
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
        """As a seat stores it. One with no level is shown and ranked as the level below."""
        if self.level:
            return {"level": self.level, "opponent": ""}
        below = max(each.level or 0 for each in SLOVOBOY[: SLOVOBOY.index(self)])
        return {"level": below, "opponent": self.id}


SLOVOBOY = (
    Opponent(
        1,
        _("First-grader"),
        _("Knows only the simplest words, and prefers short ones."),
        "first-grader",
        370,
    ),
    Opponent(
        None,
        _("Second-grader"),
        _("Has learnt some new words, but is easily distracted."),
        "second-grader",
        600,
    ),
    Opponent(
        2,
        _("Schoolchild"),
        _("Knows everyday words, but often overlooks a long one."),
        "pupil",
        820,
    ),
    Opponent(None, _("Top pupil"), _("Tries hard, and only sometimes hurries."), "top-pupil", 1050),
    Opponent(
        3,
        _("Bookworm"),
        _("Well read, and never misses a win that it has a word for."),
        "bookworm",
        1250,
    ),
    Opponent(None, _("Student"), _("Never moves at random."), "student", 1490),
    Opponent(
        4,
        _("Philologist"),
        _("Knows rarer words too, and is seldom short of one."),
        "philologist",
        1700,
    ),
    Opponent(
        None, _("Librarian"), _("Careful: thinks of your answer before moving."), "librarian", 1940
    ),
    Opponent(
        None,
        _("Proofreader"),
        _("Attentive, and holds the middle of the board."),
        "proofreader",
        2170,
    ),
    Opponent(
        None, _("Journalist"), _("Quick with a word, and punishes a slip."), "journalist", 2440
    ),
    Opponent(None, _("Crossworder"), _("Loves a long word."), "crossworder", 2660),
    Opponent(
        None, _("Translator"), _("Finds a word even among awkward letters."), "translator", 2850
    ),
    Opponent(None, _("Poet"), _("Sees words where others see only letters."), "poet", 3060),
    Opponent(
        None, _("Editor"), _("Has a word for everything, and crosses yours out."), "editor", 3270
    ),
    Opponent(
        None,
        _("Lexicographer"),
        _("Overlooks little, and sets traps a move ahead."),
        "lexicographer",
        3510,
    ),
    Opponent(
        None,
        _("Professor"),
        _("Plans two moves ahead, and uses up the words that you need."),
        "professor",
        3710,
    ),
    Opponent(
        5,
        _("Academician"),
        _("Overlooks nothing, and thinks several moves ahead."),
        "academician",
        3930,
    ),
)
BULLS = (
    Opponent(1, _("Scatterbrain"), _("Keeps forgetting what it has already learned.")),
    Opponent(2, _("Amateur"), _("Reasons well, but often loses a clue.")),
    Opponent(3, _("Tracker"), _("Remembers about half of the clues, and uses them well.")),
    Opponent(4, _("Detective"), _("Seldom lets a clue slip.")),
    Opponent(5, _("Great detective"), _("Finds any word in six guesses at most.")),
)
