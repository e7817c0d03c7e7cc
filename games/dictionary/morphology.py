"""What pymorphy3's dictionary says about a word. Only `likely_forms` goes beyond its entries."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pymorphy3

NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
ABBREVIATIONS = frozenset({"Abbr", "Init"})
MISSPELLINGS = frozenset({"Erro", "Dist"})
SLANG = frozenset({"Infr", "Slng"})
DATED = frozenset({"Arch", "Litr", "V-be"})

NO_GUESS = NAMES | ABBREVIATIONS | MISSPELLINGS
NO_NOUN = NO_GUESS | SLANG | DATED
_ODD = ABBREVIATIONS | MISSPELLINGS | SLANG | {"voct", "gen2", "loc2"}


class Reading(NamedTuple):
    """One entry of the dictionary: a form of a lexeme, spelled with its ё."""

    spelling: str
    headword: str
    paradigm: int
    position: int
    tags: frozenset[str]
    label: str

    @property
    def lexeme(self) -> tuple[str, int]:
        return self.headword, self.paradigm

    @property
    def is_base_noun(self) -> bool:
        return _is_base_noun(self.tags, self.position)


def plain(spelling: str) -> str:
    """A dictionary spelling as words are compared; quicker than normalising typed text."""
    return spelling.replace("ё", "е")


def readings(word: str) -> list[Reading]:
    """Every entry for a normalised word of the alphabet, with е or ё."""
    analyser = _analyser()
    return [
        _reading(spelling, paradigm, position)
        for spelling, entries in analyser.dictionary.words.similar_items(
            word, analyser.char_substitutes
        )
        for paradigm, position in entries
    ]


def forms(reading: Reading) -> list[Reading]:
    """Every form of the lexeme that a reading belongs to."""
    endings = _paradigm(reading.paradigm)
    own = endings[reading.position]
    stem = reading.spelling.removeprefix(own.prefix).removesuffix(own.suffix)
    return [
        Reading(prefix + stem + suffix, reading.headword, reading.paradigm, position, tags, label)
        for position, (prefix, suffix, tags, label) in enumerate(endings)
    ]


def shares(word: str) -> list[tuple[Reading, float]]:
    """A word's readings, each with its share of the word's uses, the likeliest first."""
    found = readings(word)
    corpus = _analyser().prob_estimator.p_t_given_w
    weights = [corpus.prob(word, r.label) or corpus.prob(r.spelling, r.label) for r in found]
    if not any(weights):
        # Equal shares by lexeme, or a noun that doesn't decline would count twelve times.
        lexemes = [reading.lexeme for reading in found]
        weights = [1 / lexemes.count(lexeme) for lexeme in lexemes]
    total = sum(weights)
    pairs = [(reading, weight / total) for reading, weight in zip(found, weights, strict=True)]
    return sorted(pairs, key=lambda pair: -pair[1])


def entry_count() -> int:
    return int(_analyser().dictionary.meta["words_dawg_length"])


def walk_by_kind() -> Iterator[tuple[str, str | None]]:
    """Every entry's spelling, and what its tags make it, if that matters to a build."""
    dictionary = _analyser().dictionary
    kinds = {}
    for paradigm in range(len(dictionary.paradigms)):
        for position, ending in enumerate(_paradigm(paradigm)):
            if kind := _kind(ending.tags, position):
                kinds[paradigm, position] = kind
    for spelling, entry in dictionary.words.iteritems():
        yield spelling, kinds.get(entry)


def likely_forms(spelling: str) -> set[str]:
    """The forms of a noun that has no entry, declined like the nouns that end as it does.

    One that ends in any other vowel than а or я is taken not to decline, like most such loanwords.
    """
    if spelling[-1] not in "еёиоуыэю":
        for parse in _analyser().parse(spelling):
            tags = _tags(str(parse.tag))
            if parse.normal_form == spelling and {"NOUN", "nomn"} <= tags and "Fixd" not in tags:
                return {form.word for form in parse.lexeme if not _tags(str(form.tag)) & _ODD}
    return set()


class _Ending(NamedTuple):
    prefix: str
    suffix: str
    tags: frozenset[str]
    label: str


@cache
def _analyser() -> Any:
    return pymorphy3.MorphAnalyzer(lang="ru")


@cache
def _tags(label: str) -> frozenset[str]:
    return frozenset(label.replace(" ", ",").split(","))


@lru_cache(maxsize=256)
def _paradigm(paradigm: int) -> list[_Ending]:
    return [
        _Ending(prefix, suffix, _tags(str(tag)), str(tag))
        for prefix, tag, suffix in _analyser().dictionary.build_paradigm_info(paradigm)
    ]


def _reading(spelling: str, paradigm: int, position: int) -> Reading:
    dictionary = _analyser().dictionary
    label = str(dictionary.build_tag_info(paradigm, position))
    headword = dictionary.build_normal_form(paradigm, position, spelling)
    return Reading(spelling, headword, paradigm, position, _tags(label), label)


def _kind(tags: frozenset[str], position: int) -> str | None:
    if tags & SLANG:
        return "slang"
    if _is_base_noun(tags, position):
        excluding = tags & NO_NOUN
        return "variant" if excluding == {"V-be"} else None if excluding else "noun"
    if tags & NO_NOUN:
        return None
    if {"INFN", "impf", "tran"} <= tags:
        return "verb"
    return "adjective" if "ADJF" in tags and position == 0 else None


def _is_base_noun(tags: frozenset[str], position: int) -> bool:
    return "NOUN" in tags and "nomn" in tags and ("sing" in tags or "Pltm" in tags or position == 0)
