"""The built lists, and how editors' decisions overrule them."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, repeat
from operator import attrgetter
from typing import NamedTuple

from games.dictionary import morphology
from games.dictionary.building.admitting import makes_guess
from games.dictionary.building.output import Built, Fault, word_lists
from games.dictionary.shapes import fits_any_secret, fits_guesses
from games.rules.words import WordLists

Decisions = Mapping[str, bool]
"""Whether editors allow one word, for each list on which they have decided."""

_RARE = 20_000
"""The rank of all nouns past so many. A number of its own for each would take megabytes."""
_RAREST = _RARE + 1
"""The rank of those that only Wiktionary has."""


class Listing(NamedTuple):
    """The lists that a word is on, under the lists' own names. A guess is of any length."""

    nouns: bool
    guesses: bool
    secrets: bool

    def on(self, list_name: str) -> bool:
        return self[self._fields.index(list_name)]

    def as_exported(self, word: str) -> "Listing":
        """The list of guesses holds only those of five letters."""
        return Listing(self.nouns, self.guesses and fits_guesses(word), self.secrets)


class BuiltLists:
    """A build, arranged for looking words up."""

    def __init__(self, built: Built) -> None:
        self.lists = word_lists(built)
        ranks = chain(range(_RARE), repeat(_RARE, built["vouched"] - _RARE), repeat(_RAREST))
        self.ranks = dict(zip(built["nouns"], ranks, strict=False))
        self.guesses = _small_set(built["guesses"])
        self.secrets = frozenset(built["secrets"])
        # Made of the lists' own strings, so that a second copy of each isn't kept.
        is_added = _small_set(built["added"]).__contains__
        self.added = _small_set(filter(is_added, chain(built["nouns"], built["guesses"])))
        self._added_forms = frozenset(built["added_forms"])
        self.spellings = built["spellings"]
        self.faults = built["faults"]
        self.bases = built["bases"]

    def lists_word(self, word: str) -> bool:
        return word in self.ranks or self.can_guess(word)

    def is_only_in_wiktionary(self, word: str) -> bool:
        return self.ranks.get(word) == _RAREST

    def can_guess(self, word: str) -> bool:
        """Whether it is a guess at a secret of its own length."""
        if word in self.guesses or word in self._added_forms:
            return True
        return fits_any_secret(word) if word in self.ranks else bool(self._unlisted_guess(word))

    def spelling(self, word: str) -> str:
        if word in self.spellings or word in self.ranks:
            return self.spellings.get(word, word)
        return ("е" in word and self._unlisted_guess(word)) or word

    def _unlisted_guess(self, word: str) -> str | None:
        """Its spelling, if pymorphy3 makes it a guess at a set word alone."""
        if (
            fits_guesses(word)
            or not fits_any_secret(word)
            or self.faults.get(word) is Fault.OBSCENE
        ):
            return None
        found = morphology.readings(word)
        return min(
            (r.spelling for r in found if makes_guess(r, self.added, self.faults)), default=None
        )

    def standing(self, word: str, decisions: Decisions) -> Listing:
        """Whatever was decided, a secret is a noun, and a noun of a guess's shape is a guess."""
        no_guess = decisions.get("guesses") is False
        noun = decisions.get("nouns", word in self.ranks) and not no_guess
        guess = not no_guess and (
            "guesses" in decisions or (noun and fits_any_secret(word)) or self.can_guess(word)
        )
        return Listing(noun, guess, noun and decisions.get("secrets", word in self.secrets))

    def overruled(self, standings: Mapping[str, Listing]) -> WordLists:
        """The lists with these standings. Words new to a list rank last."""
        if not standings:
            return self.lists

        def merged(name: str) -> tuple[str, ...]:
            built, is_on = getattr(self.lists, name), attrgetter(name)
            kept = [word for word in built if word not in standings or is_on(standings[word])]
            known = set(kept)
            new = (word for word, now in standings.items() if is_on(now) and word not in known)
            return (*kept, *sorted(new))

        secrets = merged("secrets")
        offensive = {w for w in standings if self.faults.get(w) in (Fault.OBSCENE, Fault.SLANG)}
        # The computer has to be able to name any secret.
        rude = (self.lists.rude | offensive).difference(secrets)
        return WordLists(
            merged("nouns"), tuple(filter(fits_guesses, merged("guesses"))), secrets, rude
        )


def _small_set(words: Iterable[str]) -> Set[str]:
    """A dictionary's keys take a quarter of a set's memory, and every process holds these."""
    return dict.fromkeys(words).keys()
