"""The table of games. Storage, the clock, sockets, the lobby, the API, the history and the export
learn all that they know of a game from its entry here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from games.dictionary.lexicon import Lexicon
from games.engines.bulls import player as bulls_player
from games.engines.bulls import review as bulls_review
from games.engines.coaching import bulls as bulls_coach
from games.engines.coaching import slovoboy as slovoboy_coach
from games.engines.common import ChooseMove
from games.engines.slovoboy import player as slovoboy_player
from games.engines.slovoboy import review as slovoboy_review
from games.play.kinds import explanations, opponents, setups, sheets
from games.play.kinds.opponents import Opponent
from games.play.kinds.sheets import Sheet
from games.play.models import Seat
from games.rules import slovoboy
from games.rules.base import Json, Outcome, Rules
from games.rules.bulls import Bulls
from games.rules.duel import Duel
from games.rules.slovoboy import Slovoboy
from games.rules.words import WordLists

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Kind:
    name: str
    title: "StrOrPromise"
    rules: Rules[Any]
    word_list: str
    """The dictionary's list that moves come from."""
    dealer: setups.Dealer
    review: Callable[[Json, WordLists], Json]
    template: str
    opponents: tuple[Opponent, ...] = ()
    choose_move: ChooseMove = bulls_player.choose_move
    is_word: Callable[[Lexicon, str], bool] = Lexicon.can_guess
    can_pass: bool = False
    has_quick_review: bool = True
    """Guesses are judged from tables, and a board by seconds of search."""
    chosen: setups.Choice | None = None
    """How a player may choose the setup instead of having it dealt."""
    wrong_marks: Callable[[Json, str], Iterable[Json]] | None = None
    """Checks a notebook against the secret; a game without a notebook has none."""
    has_daily: bool = False
    leader: Callable[[Json], int | None] = lambda view: None
    """The seat that is ahead in a spectator's view, for a game that has to be stopped."""
    pitch: "StrOrPromise" = ""
    """One sentence, for somebody who has never played."""
    steps: tuple["StrOrPromise", ...] = ()
    """How it is played, in up to three short lines, for somebody who has been invited."""
    tab: "StrOrPromise" = ""
    """Its name among the others on the form for a challenge, if that isn't its title."""
    icon: str = "target"
    sign: tuple[tuple[str, str], ...] = (("б", "bull"), ("ы", ""), ("к", "cow"))
    """Tiles that stand for it: each a letter and a class."""
    sheet: Callable[[Json], Sheet] = sheets.of_guesses
    """What a view gives to a row of the export."""
    try_move: Callable[[Json, int, Json, WordLists], Json] = bulls_coach.try_move
    """Judges another move at a turn of a finished game."""
    best_moves: Callable[[Json, int, WordLists], list[Json]] = bulls_coach.best_moves
    explain: Callable[[Json, Sequence[Json], Outcome, int | None, Lexicon], Json] = (
        explanations.of_guesses
    )
    """What a review gains when a seat reads it, from the view and the review's entries."""

    def at_level(self, level: int | None) -> Opponent | None:
        return next((each for each in self.opponents if level and each.level == level), None)

    @property
    def has_notebook(self) -> bool:
        return self.wrong_marks is not None

    @property
    def has_secret(self) -> bool:
        """If not, everybody has the same view."""
        return self.dealer is setups.SECRETS

    @property
    def is_solo(self) -> bool:
        return self.rules.seats == 1


_CLUES = (_("A bull is a letter in its place."), _("A cow is a letter that stands elsewhere."))

KINDS = {
    kind.name: kind
    for kind in (
        Kind(
            name="slovoboy",
            title=_("Slovoboy"),
            rules=Slovoboy(),
            word_list="nouns",
            dealer=setups.BOARDS,
            review=slovoboy_review.review,
            template="play/slovoboy.html",
            pitch=_("Spell nouns to capture cells and reach your opponent's base."),
            steps=(
                _("Spell a noun from your own cells and those next to them."),
                _("White cells become yours, and your opponent's turn white."),
                _("Take a cell in the far row to win."),
            ),
            icon="board",
            sign=(("б", "own"), ("о", ""), ("й", "opponent")),
            sheet=sheets.of_board,
            opponents=opponents.SLOVOBOY,
            choose_move=slovoboy_player.choose_move,
            is_word=Lexicon.is_noun,
            can_pass=True,
            has_quick_review=False,
            chosen=setups.CHOSEN_BOARD,
            leader=slovoboy.leader,
            try_move=slovoboy_coach.try_move,
            best_moves=slovoboy_coach.best_moves,
            explain=explanations.of_board,
        ),
        Kind(
            name="bulls",
            title=_("Bulls and Cows"),
            rules=Bulls(),
            word_list="guesses",
            dealer=setups.SECRETS,
            review=bulls_review.review,
            template="play/bulls.html",
            pitch=_("One player sets a word, and the other has 14 guesses to find it."),
            steps=(_("Find the secret word by trying other words."), *_CLUES),
            tab=_("Your word"),
            chosen=setups.CHOSEN_SECRET,
            wrong_marks=bulls_review.wrong_marks,
            has_daily=True,
        ),
        Kind(
            name="bulls-duel",
            title=_("Bulls and Cows duel"),
            rules=Duel(),
            word_list="guesses",
            dealer=setups.SECRETS,
            review=bulls_review.review,
            template="play/bulls.html",
            pitch=_("You both hunt the same word, in turns. Find it first."),
            steps=(_("Take turns guessing one word of five letters. Find it first."), *_CLUES),
            tab=_("Duel"),
            opponents=opponents.BULLS,
            wrong_marks=bulls_review.wrong_marks,
        ),
    )
}
RATED_KINDS = tuple(name for name, kind in KINDS.items() if not kind.is_solo)


def opponent_in(seat: Seat) -> Opponent | None:
    """None for a person."""
    if not seat.level:
        return None
    stored = {"level": seat.level, "opponent": seat.opponent}
    return next(each for each in KINDS[seat.kind].opponents if each.columns() == stored)
