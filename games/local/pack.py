"""The one file of words, boards and opponents from which a device plays."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse

from games.core.digests import Digest
from games.dictionary import lexicon
from games.dictionary.lexicon import Lexicon
from games.dictionary.objections import DECLENSIONS, Objection
from games.engines.puzzles.base import EVERYDAY_NOUNS
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import LADDER, first_words
from games.play.kinds.opponents import SLOVOBOY
from games.rules.base import Json
from games.rules.words import COMMON_NOUNS

OPPONENTS = {
    each: ability for each in SLOVOBOY if (ability := LADDER[each.level or each.id]).depth == 1
}
"""Those who don't look ahead, and so are quick on a phone."""


class Pack(NamedTuple):
    gzipped: bytes
    digest: Digest

    @property
    def url(self) -> str:
        return reverse("local-words", args=[self.digest.version])


def current() -> Pack:
    return _packed(lexicon.current())


@lru_cache(maxsize=1)
def _packed(words: Lexicon) -> Pack:
    text = json.dumps(contents(words), ensure_ascii=False, separators=(",", ":")).encode()
    return Pack(gzip.compress(text, 6), Digest.of(text))


def contents(words: Lexicon) -> Json:
    lists = words.lists
    listed = {*lists.nouns, *lists.guesses}
    objections = defaultdict(list)
    for word, fault in words.built.faults.items():
        if fault in Objection.values:
            objections[str(fault)].append(word)
    banned = [*words.banned("nouns"), *words.banned("guesses")]
    spelt = (words.spelling(word) for word in listed if "е" in word)
    return {
        "nouns": _joined(lists.nouns),
        "guesses": _joined(lists.guesses),
        "rude": _joined(lists.rude & listed),
        "objections": {
            name: _joined(found)
            for name, found in [(Objection.BANNED.value, banned), *sorted(objections.items())]
        },
        "declensions": DECLENSIONS,
        "spellings": sorted(word for word in spelt if "ё" in word),
        "secrets": sorted(lists.secrets),
        "everyday": lists.nouns[:EVERYDAY_NOUNS],
        "first_words": [word for word in lists.nouns[:COMMON_NOUNS] if word in first_words()],
        "abilities": {each.id: ability._asdict() for each, ability in OPPONENTS.items()},
        "boards": starter_boards(),
    }


def _joined(words: Iterable[str]) -> str:
    """A text that is searched as it is. In order, it compresses to two thirds as much."""
    return f" {' '.join(sorted(set(words)))} "
