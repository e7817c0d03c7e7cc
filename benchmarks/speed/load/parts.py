"""Where a move's CPU time goes, beside the floor: the driver's own lock, update and commit."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
from psycopg.types.json import Jsonb

from benchmarks.speed.load.scenarios import GAMES_AT_ONCE, play, show
from benchmarks.speed.measuring import cpu_seconds
from games.core.sql import release_connection
from games.play.live import snapshots
from games.play.storage import fast_read, fast_write
from games.play.storage.match import Match, load
from games.realtime.threads import in_thread

TIMES = 2000


def parts(site, baselines, options):
    cluster, tables = site.cluster, site.tables(2 * GAMES_AT_ONCE)
    loops = [f"{web.child.pid}/task/{web.child.pid}" for web in site.webs]
    meters = {
        "Daphnes' loops: sockets and the bus": lambda: cpu_seconds(loops),
        "Daphnes' threads": lambda: site.cpu_seconds() - cpu_seconds(loops),
        "PostgreSQL": lambda: _postgres_seconds(cluster),
        "Redis": lambda: cpu_seconds([cluster.redis.child.pid]),
        "Workers and beat": lambda: cpu_seconds(p.child.pid for p in cluster.workers.values()),
        "The benchmark's clients": time.process_time,
    }

    async def work():
        began, before = time.perf_counter(), [read() for read in meters.values()]
        await asyncio.gather(*(table.play_out() for table in tables))
        moves = sum(table.ply for table in tables)
        for (label, read), start in zip(meters.items(), before, strict=True):
            show(f"{label}, µs", (read() - start) / moves * 1e6)
        return moves / (time.perf_counter() - began)

    rate = play(site, tables, work)
    print("The threads' parts, each by itself; endings and waiting on each other are the rest")
    for label, seconds in _threads_parts(site.tables(1, moves_left=15)[0].id).items():
        show(f"{label}, µs", seconds * 1e6)
    floor = _floor(site)
    print(f"{'Moves a second':46}{rate:9.1f}   floor {floor:7.1f}   ratio {rate / floor:5.2f} ")


def _postgres_seconds(cluster):
    pid = cluster.postgres.child.pid
    return cpu_seconds([pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()])


def _threads_parts(game_id):
    match = load(game_id)

    def read_and_write():
        [seat, _] = fast_read.seats_of(game_id, lock=False)
        changed = ("moves", "version", "turn", "deadline", "due_at")
        fast_write.store(seat.game, *changed, version=seat.game.version)
        release_connection()

    async def hop():
        for _ in range(TIMES):
            await in_thread(bool)

    return {
        "Thread hops": _cpu(lambda: asyncio.run(hop()), 1) / TIMES,
        "The pool, the driver and the ORM": _cpu(read_and_write),
        "Replay": _cpu(lambda: Match(match.game, match.seats)),
        "Snapshots": _cpu(lambda: snapshots.for_every_audience(match)),
    }


def _cpu(work, times=TIMES):
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def _floor(site):
    """On as many connections as the Daphnes' threads have."""
    tables = site.tables(2 * GAMES_AT_ONCE)

    def play_out(some):
        with psycopg.connect(site.cluster.postgres.url) as line:
            for pk, move in ((table.id, move) for table in some for move in table.script):
                lock = "SELECT moves FROM play_game WHERE id = %s FOR NO KEY UPDATE"
                [moves] = line.execute(lock, [pk]).fetchone()
                line.execute(
                    "UPDATE play_game SET moves = %s, version = version + 1, turn = 1 - turn,"
                    " deadline = deadline + '1 s', due_at = due_at + '1 s' WHERE id = %s",
                    [Jsonb([*moves, move]), pk],
                )
                line.commit()

    began = time.perf_counter()
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(play_out, (tables[first::8] for first in range(8))))
    return sum(len(table.script) for table in tables) / (time.perf_counter() - began)
