"""What one visitor's load costs everybody else, on `wordgames serve` with its limits on.

A bystander is timed on a quiet site, and then under each load, in the same run. A delay is given in
level 5 moves, and the bystander's own move as a multiple of its quiet time. Linux only.
"""

import argparse
import os
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import product
from random import Random, uniform
from statistics import median

import django

from benchmarks.speed.measuring import peak_megabytes, timed

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from tests.support.games import BOARD, KOT, PASS  # noqa: E402
from tests.support.outsider import Outsider  # noqa: E402
from tests.support.site import Site  # noqa: E402

MOST_DELAY, MOST_SLOWDOWN = 3, 5
OPEN_BOARD = "лбднэгоачрдичиацдтлвпраоъ"  # Level 5 takes all of its time to open on it.
COMMON_LETTERS = "ооооаааееиинннтттсссрррлк"


def quick_reply(player):
    """The seconds that a move takes, and then level 1's answer to it."""
    game = player.post("/games", kind="slovoboy", level=1, seat=0, board=BOARD)
    with player.watch(game) as socket:
        socket.next()
        move = timed(lambda: player.move(game, KOT))
        answer = timed(lambda: socket.until(lambda snapshot: snapshot["ply"] == 2))
    player.post(f"/games/{game['id']}/resign")
    return move, answer


def level_5_opening(player):
    game = player.post("/games", kind="slovoboy", level=5, seat=1, board=OPEN_BOARD)
    start = time.perf_counter()
    with player.watch(game) as socket:
        socket.until(lambda snapshot: snapshot["ply"] == 1)
        seconds = time.perf_counter() - start
    player.post(f"/games/{game['id']}/resign")
    return seconds


def review(player):
    game = player.post("/games", kind="bulls")
    if not player.move(game, {"word": "ручка"})["outcome"]:
        player.post(f"/games/{game['id']}/resign")

    def wait():
        while player.http.get(f"/games/{game['id']}/review").status_code == 202:
            time.sleep(0.02)

    return timed(wait)


def probe(site, rounds):
    player, seen = site.guest(), {"move": [], "level 1": [], "review": [], "level 5": []}
    for _ in range(rounds):
        for _ in range(3):
            move, answer = quick_reply(player)
            seen["move"].append(move)
            seen["level 1"].append(answer)
        seen["review"].append(review(player))
        seen["level 5"].append(level_5_opening(player))
    return seen


@contextmanager
def hundred_games(site):
    guest = site.guest()
    for _ in range(100):
        guest.post("/games", kind="slovoboy", level=5, seat=1, board=OPEN_BOARD)
    yield


@contextmanager
def class_of_thirty(site, pause=3):
    """Each pupil asks for another level 5 move about this many seconds after the last has come."""
    is_over = threading.Event()

    def pupil(player):
        while not is_over.is_set():
            level_5_opening(player)
            is_over.wait(pause * uniform(0.5, 1.5))

    with ThreadPoolExecutor(30) as threads:
        pupils = [threads.submit(pupil, site.guest()) for _ in range(30)]
        try:
            time.sleep(2)
            yield
        finally:
            is_over.set()
    for each in pupils:
        each.result()


@contextmanager
def twenty_reviews(site):
    visitor, partner, rng = site.guest(), site.guest(), Random(1)
    games = []
    for _ in range(20):
        board = "".join(rng.sample(COMMON_LETTERS, 25))
        game = visitor.invite(partner, kind="slovoboy", seat=0, board=board)
        game = partner.move(visitor.move(game, _a_word(visitor, board)), PASS)
        games.append(visitor.post(f"/games/{game['id']}/resign"))
    for game in games:
        assert visitor.http.get(f"/games/{game['id']}/review").status_code == 202
    yield


def _a_word(visitor, board):
    """Any word of three letters in the first player's two rows."""
    for cells in product(range(15, 25), repeat=3):
        word = "".join(board[cell] for cell in cells)
        if len(set(cells)) == 3 and visitor.get(f"/words/{word}")["noun"]:
            return {"cells": cells}
    return PASS


@contextmanager
def thirty_solvers(site):
    """All at once, over the answers that leave the most words, so that each needs a plan."""
    counts = [(0, 1), (0, 2), (1, 1), (1, 0), (0, 0), (0, 3), (1, 2), (2, 0), (2, 1), (0, 4)] * 3
    callers = [Outsider(site.url) for _ in counts]
    start = time.perf_counter()

    def call(caller, answer):
        caller.post("/solver", answers=[{"bulls": answer[0], "cows": answer[1]}])
        return time.perf_counter() - start

    with ThreadPoolExecutor(len(counts)) as threads:
        calls = threads.map(call, callers, counts)
        yield
        print(f"  the last of 30 answers came after {max(calls):.1f} s")


@contextmanager
def ten_learners(site):
    """Each asks for a hint and a verdict about every two seconds."""
    is_over, waits = threading.Event(), []

    def learner(player):
        game = player.post("/games", kind="slovoboy", level=1, seat=0, board=OPEN_BOARD)
        while not is_over.is_set():
            puzzle = player.get("/puzzles/next?goal=win-in-two")
            waits.append(
                timed(partial(player.post, f"/puzzles/{puzzle['id']}/tries", moves=[PASS]))
            )
            waits.append(timed(partial(player.post, f"/games/{game['id']}/hint", step=3)))
            is_over.wait(uniform(1, 3))

    with ThreadPoolExecutor(10) as threads:
        learners = [threads.submit(learner, site.guest()) for _ in range(10)]
        try:
            time.sleep(2)
            yield
        finally:
            is_over.set()
    for each in learners:
        each.result()
    print(f"  {len(waits)} verdicts and hints, median {median(waits):.3f} s")


def class_without_pauses(site):
    """Nobody plays so. Its games and sockets alone keep the web side busy."""
    return class_of_thirty(site, pause=0)


LOADS = {
    load.__name__: load
    for load in (hundred_games, class_of_thirty, twenty_reviews, thirty_solvers, ten_learners)
}
HARSHER = {"class_without_pauses": class_without_pauses}


def megabytes(site):
    """The most that each process has held."""
    server = str(site.process.pid)
    children = subprocess.check_output(["pgrep", "--parent", server], text=True).split()
    return [peak_megabytes(pid) for pid in (server, *children)]


def measure(name, rounds):
    print(name)
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, WORDGAMES_RATE_LIMITS="on") as site,
    ):
        probe(site, 1)
        quiet = {what: median(times) for what, times in probe(site, rounds).items()}
        with (LOADS | HARSHER)[name](site):
            # The solver's load is over in a few seconds.
            loaded = probe(site, 1 if name == "thirty_solvers" else rounds)
        print(f"  memory: {megabytes(site)} MB, the server and then each engine process")
    met = True
    for what, times in loaded.items():
        if what == "move":
            ratio, most, unit = median(times) / quiet[what], MOST_SLOWDOWN, "× quiet, median"
        else:
            ratio = (max(times) - quiet[what]) / quiet["level 5"]
            most, unit = MOST_DELAY, "level 5 moves later, at worst"
        met &= ratio <= most
        print(
            f"  {what:8} quiet {quiet[what]:.3f} s, median {median(times):.3f} s, worst "
            f"{max(times):.3f} s: {ratio:.1f} {unit}{'' if ratio <= most else '  MISSED'}"
        )
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--load", choices=LOADS | HARSHER, action="append")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    results = [measure(name, options.rounds) for name in options.load or LOADS]
    raise SystemExit(not all(results))


if __name__ == "__main__":
    main()
