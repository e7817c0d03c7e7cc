"""Which one-byte encoding a Russian text is in.

Any of them read as another still gives Russian letters, and the words of an import are new ones.
So each reading is judged by how much its runs of letters look like Russian words.
"""

import re
from collections import Counter
from functools import cache
from itertools import islice
from math import log

from games.dictionary import lexicon
from games.dictionary.morphology import plain

CODE_PAGES = ("cp1251", "koi8-r", "cp866", "mac-cyrillic")
"""The commonest first."""

_RUNS = 1000
_TRAINING_NOUNS = 30_000
_PUNCTUATION = frozenset("«»„“”‘’—–…№•\xa0\xad")
# Costs are natural logarithms of odds. A letter in its usual place costs about 2.
_PUNCTUATION_COST = 7
_SYMBOL_COST = 14
_CAPITALS_COST = 1
_MIXED_CASE_COST = 10
_RARER_PAGE_COST = 0.5
_SURE_MARGIN = 7


def likely_code_pages(content: bytes) -> list[str]:
    """The likeliest, and then any that gives other words and is nearly as likely."""
    runs = (match[0][:100] for match in re.finditer(rb"[\x80-\xff]+", content))
    sample = b" ".join(islice(runs, _RUNS))
    texts = {page: sample.decode(page, errors="replace") for page in CODE_PAGES}
    costs = {page: _cost(texts[page]) + _RARER_PAGE_COST * n for n, page in enumerate(CODE_PAGES)}
    best, *others = sorted(CODE_PAGES, key=costs.__getitem__)
    close = (page for page in others if costs[page] < costs[best] + _SURE_MARGIN)
    return [best, *(page for page in close if texts[page].lower() != texts[best].lower())]


def _cost(text: str) -> float:
    symbols = re.findall("[^а-яА-ЯёЁ ]", text)
    cost: float = sum(_PUNCTUATION_COST if s in _PUNCTUATION else _SYMBOL_COST for s in symbols)
    for word in re.findall("[а-яА-ЯёЁ]+", text):
        if not word.islower() and not word.istitle():
            cost += _CAPITALS_COST if word.isupper() else _MIXED_CASE_COST
        padded = f"  {plain(word.lower())} "
        cost += sum(_letter_cost(padded[end - 3 : end]) for end in range(3, len(padded) + 1))
    return cost


@cache
def _letter_cost(three: str) -> float:
    """Of the last letter after the other two. Where they are rare, it leans on fewer."""
    counts = _counts()
    chance = 1 / 33
    for start in (2, 1, 0):
        chance = (counts[three[start:]] + 10 * chance) / (counts[three[start:2]] + 10)
    return -log(chance)


@cache
def _counts() -> Counter[str]:
    lists = lexicon.built_lists().lists
    text = "  ".join((*lists.nouns[:_TRAINING_NOUNS], *lists.guesses))
    counts = Counter(text[at : at + size] for size in (1, 2, 3) for at in range(len(text)))
    counts[""] = len(text)
    return counts
