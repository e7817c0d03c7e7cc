"""How long a site with many slow games takes to move its deadlines, on PostgreSQL.

python -m benchmarks.speed.outage [--games 100000]
"""

import argparse
import statistics
import tempfile
import time
from datetime import timedelta
from unittest.mock import patch

from benchmarks.speed.measuring import become_site
from benchmarks.speed.slow_games import GAMES_EACH, open_games
from tests.support.services import Postgres

ROUNDS = 3


def measure(games):
    from django.core.management import call_command
    from django.db import connection
    from django.utils import timezone

    from games.play import clock

    def come_back(at):
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
        began = time.perf_counter()
        with patch("django.utils.timezone.now", return_value=at):
            clock.beat(clock.WEB)
            first = time.perf_counter()
            clock.beat(clock.SWEEP)
        return first - began, time.perf_counter() - first

    call_command("migrate", verbosity=0)
    open_games(2 * games // GAMES_EACH, games)
    now = timezone.now()
    come_back(now)
    for lost in (timedelta(seconds=30), timedelta(days=100)):
        rounds = [come_back(now := now + lost) for _round in range(ROUNDS)]
        first, second = map(statistics.median, zip(*rounds, strict=True))
        print(f"Off for {lost}: {first:.2f} s for the first part back, {second:.2f} s for the next")
    connection.close_pool()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        become_site(folder, postgres.url)
        measure(games)


if __name__ == "__main__":
    main()
