"""Whether lists of new words are read rightly: python -m benchmarks.quality.imports"""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random

import wordfreq

from benchmarks.speed.measuring import become_site
from games.dictionary import morphology
from games.dictionary.shapes import fits_nouns

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1251", "cp866", "mac-cyrillic"),
)
CASES = (str.lower, str.capitalize, str.upper)
LAYOUTS: dict[str, Callable[[Sequence[str]], list[str]]] = {
    "lines": list,
    "title": lambda words: ["Сленг", *words],
    "numbered": lambda words: [f"{n}. {word}" for n, word in enumerate(words, 1)],
    "counts": lambda words: [f"{n}\t{word}\t{900 - n}" for n, word in enumerate(words, 1)],
    "authors": lambda words: ["Автор;Новое слово", *(f"Иванова;{word}" for word in words)],
    "csv": lambda words: ["word,note", *(f'"{word}","да, новое"' for word in words)],
    "json": lambda words: [json.dumps(words, ensure_ascii=False)],
    "hunspell": lambda words: [str(len(words)), *(f"{word}/K" for word in words)],
}


def unknown_words(count: int) -> list[str]:
    """The commonest words in wordfreq that pymorphy3 doesn't have: loanwords, slang and names."""
    fitting = (word for word in wordfreq.iter_wordlist("ru") if len(word) > 3 and fits_nouns(word))
    return list(islice((word for word in fitting if not morphology.readings(word)), count))


def fate(words: Sequence[str], encoding: str, rng: Random) -> str:
    """Saves some of the words in some layout, and says how they are read."""
    from games.dictionary.wordfiles import read_words

    chosen, case = rng.sample(words, rng.choice((3, 6, 20))), rng.choice(CASES)
    layout = LAYOUTS[rng.choice(list(LAYOUTS))]
    found = read_words(
        rng.choice(("\n", "\r\n")).join(layout([*map(case, chosen)])).encode(encoding)
    )
    if list(found.words) == chosen:
        return "right"
    return "misread with a warning" if found.doubts else "misread silently"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1000, help="in each encoding")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        become_site(folder)
        rng, words = Random(options.seed), unknown_words(56_000)
        for encoding in ENCODINGS:
            fates = Counter(fate(words, encoding, rng) for _ in range(options.files))
            print(
                f"{encoding}:", ", ".join(f"{count} {name}" for name, count in fates.most_common())
            )


if __name__ == "__main__":
    main()
