"""The built lists, and how editors' decisions overrule them."""

from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from games.dictionary.building.output import Built, Fault, word_lists
from games.dictionary.shapes import fits_guesses
from games.rules.words import WordLists

Decisions = Mapping[str, bool]
"""Whether editors allow one word, for each list on which they have decided."""


class Listing(NamedTuple):
    """The lists that a word is on, under the lists' own names."""

    nouns: bool
    guesses: bool
    secrets: bool

    def on(self, list_name: str) -> bool:
        return self[self._fields.index(list_name)]


class BuiltLists:
    """A build, arranged for looking words up."""

    def __init__(self, built: Built) -> None:
        self.lists = word_lists(built)
        self.ranks = {word: rank for rank, word in enumerate(built["nouns"])}
        self.guesses = frozenset(built["guesses"])
        self.secrets = frozenset(built["secrets"])
        self.added = frozenset(built["added"])
        self.spellings = built["spellings"]
        self.faults = built["faults"]
        self.bases = built["bases"]

    def lists_word(self, word: str) -> bool:
        return word in self.ranks or word in self.guesses

    def standing(self, word: str, decisions: Decisions) -> Listing:
        """Whatever was decided, a secret is a noun, and a noun of a guess's shape is a guess."""
        no_guess = decisions.get("guesses") is False
        noun = decisions.get("nouns", word in self.ranks) and not no_guess
        guess = decisions.get("guesses", word in self.guesses) or (noun and fits_guesses(word))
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
        return WordLists(merged("nouns"), merged("guesses"), secrets, rude)
