"""The slow half of a build: what the tags alone admit, and how common each word is."""

import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NotRequired, TypedDict, TypeVar

import wordfreq
from tqdm import tqdm

from games.dictionary import morphology
from games.dictionary.building.deriving import derived_from, is_living_variant
from games.dictionary.building.wiktionary import wiktionary_nouns
from games.dictionary.morphology import Reading, plain
from games.dictionary.shapes import fits_any_secret
from games.rules.words import ALPHABET

T = TypeVar("T")

_LETTERS = frozenset(ALPHABET + "ё")
# A noun is no commoner than this many times its base form: деньга is rare though деньги is not.
_MOST_FORMS = 30


class Survey(TypedDict):
    nouns: dict[str, float]
    """The spellings that the tags make NOUNS, with their uses per million words."""
    five_letters: list[str]
    """Every entry of five letters, normalised, whatever its tags."""
    derived: NotRequired[dict[str, str]]
    """Nouns that have no entry but are formed by rule, each with the word that it comes from."""
    slang: NotRequired[list[str]]
    """The entries tagged as slang that have the shape of a guess, normalised."""
    wiktionary: NotRequired[dict[str, list[str]]]
    """Wiktionary's nouns that have no entry, each with its forms that have the shape of a guess."""


class Frequencies:
    """Uses per million words of running text."""

    @cached_property
    def _forms(self) -> dict[str, float]:
        forms: dict[str, float] = {}
        for spelling, share in wordfreq.get_frequency_dict("ru").items():
            word = plain(spelling)
            forms[word] = forms.get(word, 0) + share * 1_000_000
        return forms

    def of_form(self, word: str) -> float:
        return self._forms.get(word, 0)

    def of_noun(self, word: str) -> float:
        """The sum over a noun's forms, each weighted by the share of that reading."""
        own = self.of_form(word)
        if not own:
            return 0
        found = morphology.readings(word)
        nominatives = [r for r in found if {"NOUN", "nomn"} <= r.tags]
        common = [r for r in nominatives if not r.tags & morphology.NAMES]
        if not common:
            # With no paradigm to sum over: a new word has other forms too, while a word that
            # the dictionary reads only as something else owes most of its uses to that.
            return own / 4 if found else own * 2
        lexemes = {r.lexeme: r for r in [r for r in common if r.is_base_noun] or common}
        return min(sum(map(self._of_lexeme, lexemes.values())), own * _MOST_FORMS)

    def _of_lexeme(self, base: Reading) -> float:
        forms = morphology.forms(base)
        uses = sum(
            self.of_form(form) * share
            for form in sorted({plain(form.spelling) for form in forms})
            if self.of_form(form)
            for reading, share in morphology.shares(form)
            if reading.lexeme == base.lexeme
        )
        # счастье and счастие are one lexeme, whose uses they split.
        variants = {plain(form.spelling) for form in [*forms, base] if form.is_base_noun}
        own = self.of_form(plain(base.spelling))
        return uses * own / sum(map(self.of_form, sorted(variants | {plain(base.spelling)})))


def survey(frequencies: Frequencies, progress: bool) -> Survey:
    nouns, five_letters, slang, hyphenated = set(), set(), set(), set()
    derived = {}
    # First, so that its memory is free again before the frequencies need theirs.
    wiktionary = dict(wiktionary_nouns())
    entries = morphology.walk_by_kind()
    if progress:
        entries = _shown(entries, "Reading the dictionary", morphology.entry_count(), "forms")
    for spelling, kind in entries:
        if kind and "-" in spelling:
            hyphenated.add(plain(spelling).replace("-", ""))
        if kind == "slang" and fits_any_secret(plain(spelling)):
            slang.add(plain(spelling))
        if kind and kind != "slang" and len(spelling) > 1 and _LETTERS.issuperset(spelling):
            if kind == "noun" or (
                kind == "variant" and is_living_variant(spelling, frequencies.of_form)
            ):
                nouns.add(spelling)
            if noun := derived_from(spelling, kind, frequencies.of_form):
                derived[noun] = plain(spelling)
        if len(spelling) == 5 and _LETTERS.issuperset(spelling):
            five_letters.add(plain(spelling))
    ranking = iter(sorted(nouns))
    if progress:
        ranking = _shown(ranking, "Ranking the nouns", len(nouns), "nouns")
    return {
        "nouns": {noun: frequencies.of_noun(plain(noun)) for noun in ranking},
        "five_letters": sorted(five_letters),
        "derived": {
            noun: source for noun, source in derived.items() if not morphology.readings(plain(noun))
        },
        "slang": sorted(slang),
        # simplemma drops hyphens, so it has вицепремьер.
        "wiktionary": {n: forms for n, forms in wiktionary.items() if plain(n) not in hyphenated},
    }


def _shown(items: Iterator[T], step: str, total: int, unit: str) -> Iterator[T]:
    """A bar on a terminal. A log gets one line, since it would keep each of a bar's frames."""
    if sys.stderr.isatty():
        return iter(tqdm(items, step, total, unit=f" {unit}", unit_scale=True, mininterval=0.5))
    sys.stdout.write(f"{step}…\n")
    sys.stdout.flush()
    return items
