"""The table of leaderboards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.core.refusals import Refusal
from games.leaderboards import measures, needs
from games.leaderboards.models import Standing
from games.play.kinds import KINDS
from games.play.models import Game

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Board:
    name: str
    title: "StrOrPromise"
    rule: "StrOrPromise"
    value_title: "StrOrPromise"
    count_title: "StrOrPromise"
    """Empty where rows have no count."""
    is_moved_by: Callable[[Game], bool]
    measure: Callable[[Sequence[int]], Iterator[Standing]]
    needs: Callable[[User], list[str]]
    decimals: int = 0
    newcomers: Callable[[QuerySet[User]], list[Standing]] = lambda users: []
    """Rows for some of these players, who have begun but haven't yet earned a place."""


def _rating_board(kind: str, title: "StrOrPromise") -> Board:
    return Board(
        name=kind,
        title=title,
        rule=_(
            "By rating. It takes 10 rated games against at least 3 people, "
            "one of them in the last 90 days."
        ),
        value_title=_("Rating"),
        count_title=pgettext_lazy("how many", "Games"),
        is_moved_by=lambda game: game.rated and game.kind == kind,
        measure=partial(measures.by_rating, kind),
        needs=partial(needs.for_rating, kind),
        newcomers=partial(measures.newly_rated, kind),
    )


STREAKS = Board(
    name="streaks",
    title=_("Streaks"),
    rule=_("Words of the day solved in a row. A day missed or lost ends the streak."),
    value_title=pgettext_lazy("how many", "Days"),
    count_title="",
    is_moved_by=lambda game: game.day is not None,
    measure=measures.by_streak,
    needs=needs.for_streak,
)
BOARDS = {
    board.name: board
    for board in (
        _rating_board("slovoboy", KINDS["slovoboy"].title),
        Board(
            name="bulls",
            title=KINDS["bulls"].title,
            rule=_(
                "Mean guesses over the last 20 ordinary games, once there are 10. "
                "A game that is lost, given up, left for 24 hours or played with a hint "
                "counts as 15."
            ),
            value_title=pgettext_lazy("how many", "Guesses"),
            count_title=pgettext_lazy("how many", "Games"),
            is_moved_by=lambda game: game.kind == "bulls" and game.day is None,
            measure=measures.by_mean_guesses,
            needs=needs.for_mean_guesses,
            decimals=2,
            newcomers=measures.newly_guessing,
        ),
        _rating_board("bulls-duel", _("Duel")),
        STREAKS,
        Board(
            name="computer",
            title=_("Against the computer"),
            rule=_("The highest level beaten at Slovoboy, then the fewest turns that it took."),
            value_title=_("Level"),
            count_title=pgettext_lazy("how many", "Turns"),
            is_moved_by=lambda game: game.kind == "slovoboy" and not game.rated,
            measure=measures.by_level_beaten,
            needs=needs.for_level_beaten,
        ),
    )
}


def board_named(name: str) -> Board:
    if name not in BOARDS:
        message = gettext("There is no such leaderboard. These exist: %(names)s.")
        raise Refusal("not_found", message % {"names": ", ".join(BOARDS)})
    return BOARDS[name]
