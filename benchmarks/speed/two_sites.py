"""Times the same work on a large site and on one a tenth of its size, on PostgreSQL.

Each site has a process of its own, and the two are asked in turn, so that whatever else the machine
does slows both alike.
"""

import multiprocessing
import statistics
import tempfile

from benchmarks.speed.measuring import become_site, timed
from tests.support.services import Postgres

ROUNDS, WARM_UP = 60, 5


def page(user, path):
    """A function that fetches it as this player."""
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    client.force_login(user)

    def fetch():
        assert client.get(path).status_code == 200

    return fetch


def compare(players, games, fill, choose):
    """Prints a table, and returns the worst ratio.

    `fill(players, games)` makes a site. `choose()` gives what to time on it, by title: a function,
    and a note on what it reads.
    """
    context = multiprocessing.get_context("spawn")
    with Postgres("-c", "max_wal_size=4GB") as postgres, tempfile.TemporaryDirectory() as folder:
        pipes, notes = [], []
        for name, share in (("tenth", 10), ("whole", 1)):
            ours, theirs = context.Pipe()
            size = (players // share, games // share)
            site = (postgres.create(name), folder, size, theirs, fill, choose)
            context.Process(target=_run_site, args=site, daemon=True).start()
            theirs.close()
            notes.append(ours.recv())
            pipes.append(ours)

        print(f"{'median, ms':36}{'a tenth':>8}{'whole':>8}{'ratio':>7}")
        ratios = []
        for title in notes[0]:
            rounds = [[_ask(pipe, title) for pipe in pipes] for _round in range(WARM_UP + ROUNDS)]
            small, large = map(statistics.median, zip(*rounds[WARM_UP:], strict=True))
            ratios.append(large / small)
            note = " / ".join(filter(None, (each[title] for each in notes)))
            print(f"{title:36}{small:8.1f}{large:8.1f}{ratios[-1]:7.2f}  {note}")
        for pipe in pipes:
            pipe.send(None)
    return max(ratios)


def _ask(pipe, title):
    pipe.send(title)
    return pipe.recv()


def _run_site(url, folder, size, pipe, fill, choose):
    become_site(folder, url)
    from django.core.management import call_command
    from django.db import connection

    call_command("prepare", verbosity=0)
    fill(*size)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, on a site that grew.
    chosen = choose()
    pipe.send({title: note for title, (_work, note) in chosen.items()})
    while title := pipe.recv():
        pipe.send(1000 * timed(chosen[title][0]))
