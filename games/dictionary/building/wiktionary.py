"""The nouns that pymorphy3 lacks and Wiktionary has, as simplemma carries it.

That data pairs each form with its headword and has no tags, so a noun is known by how it declines,
and only the corrections tell slang from standard.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from games.dictionary import morphology
from games.dictionary.morphology import plain
from games.dictionary.shapes import fits_any_secret, fits_nouns

SHORTEST = 6
"""Shorter entries are mostly dialect, slang and fragments, and they are the easiest words to play.
So they come in only through the corrections."""

_INSTRUMENTAL = re.compile("([оеё][мй]|ью|[ая]ми)$")


def wiktionary_nouns() -> Iterator[tuple[str, list[str]]]:
    """Each noun's spelling, with those of its forms that have the shape of a guess."""
    return nouns_among(DefaultDictionaryFactory(cache_max_size=0).get_dictionary("ru").items())


def nouns_among(entries: Iterable[tuple[str, str]]) -> Iterator[tuple[str, list[str]]]:
    """`entries` are forms, each with its headword. A name has a capital there."""
    paradigms = defaultdict(list)
    wanted: dict[str, bool] = {}
    for form, headword in entries:
        if headword not in wanted:
            word = plain(headword)
            wanted[headword] = (
                len(word) >= SHORTEST and fits_nouns(word) and not morphology.readings(word)
            )
        if wanted[headword]:
            paradigms[headword].append(form)
    for headword, forms in paradigms.items():
        if _declines_as_noun(headword, forms):
            yield headword, sorted(form for form in forms if fits_any_secret(plain(form)))


def _declines_as_noun(headword: str, forms: list[str]) -> bool:
    others = set(forms) - {headword}
    if any(form.endswith(("ыми", "ими")) for form in others):
        return False
    if headword.endswith("ь"):
        # A verb has forms in -ем too, but none of these.
        stem = headword[:-1]
        return {f"{stem}и", f"{stem}ью"} <= others or (
            not headword.endswith(("ть", "чь", "сь")) and any(map(_INSTRUMENTAL.search, others))
        )
    if headword.endswith(("ться", "чься", "ти")) and not any(f.endswith("ями") for f in others):
        return False
    return any(map(_INSTRUMENTAL.search, others))
