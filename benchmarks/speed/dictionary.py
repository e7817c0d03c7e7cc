"""The dictionary's build, memory, lookups and imports: python -m benchmarks.speed.dictionary

It builds into a temporary folder with a database of its own. Memory is read as Linux reports it.
"""

import argparse
import gc
import mmap
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from benchmarks.quality.imports import unknown_words
from benchmarks.speed.measuring import become_site

MOST_MEGABYTES = 50
MOST_SECONDS_TO_SPREAD = 2


def megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6


def microseconds(check: Callable[[str], object], words: Sequence[str]) -> float:
    """A word's cost in the best of five passes."""
    passes = []
    for _ in range(5):
        start = time.perf_counter()
        for word in words:
            check(word)
        passes.append(time.perf_counter() - start)
    return min(passes) / len(words) * 1e6


def prepare() -> str:
    """Runs `wordgames prepare`, and says how long it took."""
    before = os.times()
    subprocess.run([sys.executable, "manage.py", "prepare"], check=True, capture_output=True)
    after = os.times()
    busy = sum(after[2:4]) - sum(before[2:4])
    return f"{after.elapsed - before.elapsed:.1f} s ({busy:.1f} s of CPU)"


def measure(folder: Path) -> bool:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from games.dictionary import lexicon
    from games.dictionary.models import Word
    from games.dictionary.reasons import why_not_noun

    print(f"prepare: {prepare()} the first time, {prepare()} again")

    Word.objects.exists()
    bare = megabytes()
    lists = lexicon.current().lists
    loaded = megabytes()
    rng = Random(0)
    words = rng.sample(lists.nouns, 1000) + rng.sample(lists.guesses, 1000)
    for word in words:
        why_not_noun(lexicon.current(), word)
    used = megabytes() - bare
    print(f"{len(lists.nouns)} nouns, {len(lists.guesses)} guesses, {len(lists.secrets)} secrets")
    print(f"memory: {loaded - bare:.0f} MB, and {used:.0f} MB once refusals have been explained")

    plain = frozenset(lists.nouns)
    floor = microseconds(lambda word: word in plain, words)
    query = microseconds(lambda word: Word.objects.filter(word=word, noun=True).exists(), words)
    with CaptureQueriesContext(connection) as queries:
        check = microseconds(lambda word: lexicon.current().is_noun(word), words)
    refused = [word for word in words if word not in plain]
    explain = microseconds(lambda word: why_not_noun(lexicon.current(), word), refused)
    print(
        f"checking a word: {check:.2f} µs, {check / floor:.0f} times a bare set's {floor:.2f} µs"
        f" and 1/{query / check:.0f} of a query's {query:.0f} µs;"
        f" queries in {5 * len(words)} checks: {len(queries)}"
    )
    print(f"explaining a refusal: {explain:.0f} µs")

    delay = max(spread(folder, word) for word in lists.nouns[:8])
    print(f"a decision made in another process: seen within {delay:.2f} s, the worst of 8")
    return used < MOST_MEGABYTES and delay < MOST_SECONDS_TO_SPREAD


def spread(folder: Path, word: str) -> float:
    """The seconds from the start of another process's ban until this one refuses the word."""
    from games.dictionary import lexicon
    from games.dictionary.models import Change

    file = folder / "ban.txt"
    file.write_text(word, encoding="utf-8")
    command = [sys.executable, "manage.py", "words", "import", str(file), "--as", "banned"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as banning:
        while lexicon.current().is_noun(word) and not banning.poll():
            time.sleep(0.005)
        seen = time.time()
    return seen - Change.objects.get(edits__word=word).made_at.timestamp()


def import_seconds(words: Sequence[str]) -> tuple[float, float]:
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


def time_imports(lines: int) -> None:
    words = Random(1).sample(unknown_words(2 * lines), 12 * lines // 10)
    warm_up, few, many = words[: lines // 10], words[lines // 10 : -lines], words[-lines:]
    _, small, large = map(import_seconds, (warm_up, few, many))
    for step, less, more in zip(("preview", "import"), small, large, strict=True):
        print(f"{step} of {lines:,} lines: {more:.1f} s of CPU, {more / less:.1f} times a tenth's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=50_000, help="of the larger import")
    lines = parser.parse_args().lines
    with tempfile.TemporaryDirectory() as folder:
        become_site(folder, is_built=False)
        is_met = measure(Path(folder))
        time_imports(lines)
        if not is_met:
            sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
