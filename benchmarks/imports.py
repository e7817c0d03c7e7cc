"""Whether lists of new words are read rightly, and how an import's time grows with its size.

python -m benchmarks.imports
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import wordfreq

from games.dictionary import morphology
from games.dictionary.shapes import fits_nouns

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp866")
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


def misread(words: Sequence[str], rng: Random, sizes: Sequence[int] = (3, 6, 20)) -> str | None:
    """Saves some of the words in some way, and describes it if they are misread with no warning."""
    from games.dictionary.wordfiles import read_words

    chosen, case = rng.sample(words, rng.choice(sizes)), rng.choice(CASES)
    layout, encoding = rng.choice(list(LAYOUTS)), rng.choice(ENCODINGS)
    text = rng.choice(("\n", "\r\n")).join(LAYOUTS[layout](list(map(case, chosen))))
    found = read_words(text.encode(encoding))
    return None if list(found.words) == chosen or found.doubts else f"{encoding}: {text!r}"


def seconds_for(words: Sequence[str]) -> tuple[float, float]:
    """Of the processor, for the preview and then the import in the admin."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from accounts.models import User

    client = Client(headers={"host": "localhost"})
    client.force_login(
        User.objects.get_or_create(username="editor", is_staff=True, is_superuser=True)[0]
    )
    file = SimpleUploadedFile("words.txt", "\n".join(words).encode("cp1251"))
    form = {"file": file, "list_name": "nouns", "decision": "allowed"}
    url = client.post("/admin/dictionary/word/import/", form)["Location"]
    start = time.process_time()
    assert client.get(url).status_code == 200
    previewed = time.process_time()
    assert client.post(url).status_code == 302
    return previewed - start, time.process_time() - previewed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    import django
    from django.core.management import call_command

    from wordgames.environment import data_dir

    with tempfile.TemporaryDirectory() as folder:
        if (built := data_dir() / "dictionary").exists():
            Path(folder, "dictionary").symlink_to(built)
        os.environ.update(WORDGAMES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="wordgames.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        call_command("prepare", verbosity=0)
        rng, words = Random(options.seed), unknown_words(56_000)
        wrong = [case for _ in range(options.files) if (case := misread(words, rng))]
        print(f"silently misread: {len(wrong)} of {options.files}", *wrong[:10], sep="\n")
        rng.shuffle(words)
        seconds_for(words[:1000])
        small, large = seconds_for(words[1000:6000]), seconds_for(words[6000:])
        for step, few, many in zip(("preview", "import"), small, large, strict=True):
            print(f"{step}: 5,000 lines {few:.2f} s, 50,000 {many:.2f} s, {many / few:.1f} times")


if __name__ == "__main__":
    main()
