"""Times the main pages on a large site and on one a tenth of its size, on PostgreSQL.

python -m benchmarks.pages [--players 100000] [--games 1000000]

Fails if a page takes over twice as long on the large site. Each site has a process of its own, and
the two are asked in turn, so that whatever else the machine does slows both alike.
"""

import argparse
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from random import Random

from tests.support.services import Postgres

ROUNDS, WARM_UP, LIMIT = 60, 5, 2.0


def crowd_lobby(players):
    """One player in 100 is online; of those, two in five are playing and one in ten is waiting."""
    from accounts.models import User
    from games.lobby import actions
    from games.lobby.models import Presence
    from games.play import starting
    from games.play.kinds import KINDS
    from games.play.terms import Terms

    online = Random(1).sample(list(User.objects.order_by("pk")), max(players // 100, 10))
    terms = Terms(KINDS["bulls-duel"], 90)
    for start in range(0, len(online) - 9, 10):
        starting.start(terms, online[start : start + 2])
        starting.start(terms, online[start + 2 : start + 4])
        actions.challenge(online[start + 4], terms)
    actions.mark_online([user.pk for user in online])
    Presence.objects.update(until="9000-01-01T00:00Z")


def choose_pages():
    """What to time, by title: a function, and a note on what it reads."""
    from django.db.models import Count
    from django.test import Client

    from accounts.models import User
    from games.leaderboards.models import BEST_FIRST, Standing
    from games.lobby import queries as lobby
    from games.records import history

    def page(user, path):
        client = Client(headers={"host": "localhost"})
        client.force_login(user)

        def fetch():
            assert client.get(path).status_code == 200

        return fetch

    def board_for_last(board):
        rows = Standing.objects.filter(board=board).order_by(*BEST_FIRST)
        return page(rows.last().user, f"/leaderboards/{board}"), f"{rows.count()} rows"

    users = User.objects.order_by("pk")  # The keenest first.
    keenest, regular, reader = users[0], users[users.count() // 100], users[1]
    seats = list(keenest.seats.order_by("pk").values_list("pk", flat=True))
    longest = Standing.objects.values_list("board").annotate(n=Count("pk")).order_by("-n")[0][0]
    last_page = f"/players/{keenest.name}/games?before={seats[history.PAGE]}"
    return {
        "lobby page": (page(regular, "/lobby"), ""),
        "lobby queries": (
            lambda: (lobby.overview(), lobby.own_games([regular.pk]), lobby.notices()),
            f"{len(lobby.overview()['challenges'])} challenges",
        ),
        "rating board, for its last player": board_for_last("slovoboy"),
        "longest board, for its last player": board_for_last(longest),
        "profile, top 1% by games": (
            page(reader, f"/players/{regular.name}"),
            f"{regular.seats.count()} games",
        ),
        "profile, the keenest player": (
            page(reader, f"/players/{keenest.name}"),
            f"{len(seats)} games",
        ),
        "last page of their history": (
            page(reader, last_page),
            f"page {len(seats) // history.PAGE}",
        ),
    }


def prepare_pages(players, games):
    from django.core.management import call_command

    started = time.monotonic()
    call_command("demo", players=players, games=games, seed=1, verbosity=0)
    print(f"{players} players and {games} games made in {time.monotonic() - started:.0f} s")
    crowd_lobby(players)


def run_site(url, folder, players, games, pipe, prepare, choose):
    """Fills a site, then times each page that is named to it."""
    os.environ.pop("REDIS_URL", None)
    os.environ.update(
        DATABASE_URL=url, WORDGAMES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="wordgames.settings"
    )
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection

    call_command("prepare", verbosity=0)
    prepare(players, games)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, on a site that grew.
    pages = choose()
    pipe.send({title: note for title, (_fetch, note) in pages.items()})
    while title := pipe.recv():
        started = time.perf_counter()
        pages[title][0]()
        pipe.send(1000 * (time.perf_counter() - started))


def compare(urls, folder, players, games, prepare=prepare_pages, choose=choose_pages):
    """Prints a table, and returns the worst ratio."""
    context = multiprocessing.get_context("spawn")
    pipes, notes = [], []
    for url, share in zip(urls, (10, 1), strict=True):
        ours, theirs = context.Pipe()
        site = (url, folder, players // share, games // share, theirs, prepare, choose)
        context.Process(target=run_site, args=site, daemon=True).start()
        theirs.close()
        notes.append(ours.recv())
        pipes.append(ours)

    def ask(pipe, title):
        pipe.send(title)
        return pipe.recv()

    print(f"{'median, ms':36}{'a tenth':>8}{'whole':>8}{'ratio':>7}")
    ratios = []
    for title in notes[0]:
        rounds = [[ask(pipe, title) for pipe in pipes] for _round in range(WARM_UP + ROUNDS)]
        small, large = map(statistics.median, zip(*rounds[WARM_UP:], strict=True))
        ratios.append(large / small)
        note = " / ".join(filter(None, (each[title] for each in notes)))
        print(f"{title:36}{small:8.1f}{large:8.1f}{ratios[-1]:7.2f}  {note}")
    for pipe in pipes:
        pipe.send(None)
    return max(ratios)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=1_000_000)
    size = parser.parse_args()
    with Postgres("-c", "max_wal_size=4GB") as postgres, tempfile.TemporaryDirectory() as folder:
        urls = [postgres.create("tenth"), postgres.create("whole")]
        return int(compare(urls, folder, size.players, size.games) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
