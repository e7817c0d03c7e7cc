"""Where a game's board or secret comes from: a dealer, or a player's own choice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.engines.slovoboy import dealer
from games.play.kinds import balance
from games.rules import bulls, slovoboy
from games.rules.base import IllegalMove, Json
from games.rules.words import WordLists, normalise
from games.thinking import jobs

Dealing = Callable[[WordLists, Random], Json]


@dataclass(frozen=True)
class Dealer:
    quickly: Dealing
    """Quick enough to do while a player waits."""
    carefully: Dealing | None = None
    """Slower and fairer. Workers keep a stock of these."""
    starters: Callable[[], list[Json]] = list
    """The stock of a new installation."""
    hastily: Dealing | None = None
    """Takes the place of `carefully` while the stock is low."""


@dataclass(frozen=True)
class Choice:
    term: str
    read: Callable[[str], Json]
    """Raises IllegalMove."""


def secrets_of(lists: WordLists) -> tuple[str, ...]:
    if not lists.secrets:
        raise Refusal("unavailable", _("The dictionary has no secrets left. Tell an admin."))
    return lists.secrets


def read_five_letter_noun(text: str) -> str:
    """Raises IllegalMove."""
    return _read_noun(text, bulls.check_shape, bulls.has_shape)


def _read_secret(text: str) -> Json:
    return {"secret": _read_noun(text, bulls.check_set_shape, bulls.has_set_shape)}


def _read_noun(text: str, check: Callable[[str], None], fits: Callable[[str], bool]) -> str:
    word = normalise(text)
    check(word)
    if not lexicon.current().is_noun(word):
        raise IllegalMove("not_a_word", word=word, fits=fits)
    return word


def _deal_board(lists: WordLists, rng: Random, haste: int = 1) -> Json:
    bias, rounds, steps = balance.bias(), dealer.ROUNDS // haste, dealer.STEPS // haste
    return _dealt(jobs.run(dealer.deal, lists, rng, bias, rounds, steps), bias)


def _dealt(letters: str, bias: float = 0) -> Json:
    """The bias stays with the game, to be set against its result. A chosen board has none."""
    return {"letters": letters, balance.BIAS_KEY: bias}


BOARDS = Dealer(
    quickly=lambda lists, rng: _dealt(dealer.deal_quickly(lists, rng)),
    carefully=_deal_board,
    starters=lambda: list(map(_dealt, dealer.starter_boards())),
    hastily=partial(_deal_board, haste=2),
)
SECRETS = Dealer(quickly=lambda lists, rng: {"secret": rng.choice(secrets_of(lists))})

CHOSEN_BOARD = Choice("board", lambda text: {"letters": slovoboy.read_board(text)})
CHOSEN_SECRET = Choice("secret", _read_secret)
