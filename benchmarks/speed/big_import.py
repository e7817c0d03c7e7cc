"""What the largest import of words does to a running `wordgames serve`. Linux only."""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median

import django

from benchmarks.speed.measuring import peak_megabytes

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from games.dictionary.wordfiles import LARGEST_FILE  # noqa: E402
from games.rules.words import ALPHABET  # noqa: E402
from tests.support.browserless import Visitor  # noqa: E402
from tests.support.site import Site  # noqa: E402


def made_up_file(words):
    """Made-up words of nine letters, in UTF-8."""
    rng = Random(1)
    lines = ("".join(rng.choices(ALPHABET, k=9)) + "\n" for _ in range(words))
    return "".join(lines).encode()


def a_move(player):
    """The longest wait for a new game or for its first move."""
    start = time.perf_counter()
    game = player.post("/games", kind="bulls")
    middle = time.perf_counter()
    player.move(game, {"word": "столы"})
    return max(middle - start, time.perf_counter() - middle)


def beside_a_player(name, site, work):
    player, waits, start = site.guest(), [], time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(work)
        while not done.done():
            waits.append(a_move(player))
            time.sleep(0.2)
    print(
        f"{name:8} {time.perf_counter() - start:4.1f} s; a move waits {median(waits):.3f} s, and "
        f"{max(waits):.2f} s at worst; peak memory {peak_megabytes(site.process.pid)} MB"
    )
    return done.result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=LARGEST_FILE // 19)
    words = parser.parse_args().words
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        editor = Visitor(site.url)
        editor.http.timeout = 300
        editor.sign_up("Вася")
        site.sql("UPDATE accounts_user SET is_staff = 1, is_superuser = 1")
        form = {"list_name": "nouns", "decision": "allowed"}
        form["csrfmiddlewaretoken"] = editor.http.cookies["csrftoken"]
        beside_a_player("quiet", site, lambda: time.sleep(3))
        files = {"file": ("words.txt", made_up_file(words))}
        upload = editor.http.post("/admin/dictionary/word/import/", data=form, files=files)
        page = upload.headers["Location"]
        beside_a_player("preview", site, lambda: editor.http.get(page))
        beside_a_player("import", site, lambda: editor.submit(page))
        assert site.sql("SELECT count(*) FROM dictionary_decision")[0][0] > 0.99 * words
        beside_a_player("undo", site, lambda: editor.submit("/admin/dictionary/change/1/change/"))
        assert site.sql("SELECT count(*) FROM dictionary_decision") == [(0,)]


if __name__ == "__main__":
    main()
