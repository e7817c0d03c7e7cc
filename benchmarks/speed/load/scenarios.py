"""Each scenario prints its figures, and stops with an error if a move is lost."""

import asyncio
import time
from datetime import timedelta
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from django.utils import timezone

from benchmarks.speed.load.clients import Client, seated
from benchmarks.speed.measuring import cpu_seconds
from games.play import clock
from games.play.models import Game

ROUNDS = 5
GAMES_AT_ONCE = 40
MOVE_EVERY = 30
GAME_LENGTH = 30
REAPED_AFTER = 6  # Until closed sockets have been let go of.


def p99(values):
    return quantiles(values, n=100, method="inclusive")[-1]


def compare(label, ours, theirs, side):
    print(f"{label:46}{ours:9.1f}   {side.name} {theirs:7.1f}   ratio {ours / theirs:5.2f} ")


def show(label, value, target=""):
    print(f"{label:46}{value:9.1f}   {target}")


def play(side, tables, work):
    async def with_sockets():
        async with seated(tables, side.urls):
            return await work()

    result = asyncio.run(with_sockets())
    side.check_stored(tables)
    return result


def speed(site, baselines, options):
    """Whole games, flat out and then one at a time. The sides take turns, round by round."""
    sides = [site, *baselines]
    for side in sides:
        flat_out(side)  # To warm up.
    rounds = [
        [(*flat_out(side), _one_by_one(side)) for side in sides]
        for _ in range(options.rounds or ROUNDS)
    ]
    ours, *others = (
        [median(figures) for figures in zip(*side, strict=True)]
        for side in zip(*rounds, strict=True)
    )
    for side, theirs in zip(baselines, others, strict=True):
        compare("Moves a second", ours[0], theirs[0], side)
        compare("Daphnes' CPU a move, ms", ours[1] * 1000, theirs[1] * 1000, side)
        compare("Median move to opponent, ms", ours[2] * 1000, theirs[2] * 1000, side)


def flat_out(side):
    tables = side.tables(GAMES_AT_ONCE)

    async def work():
        began, cpu = time.perf_counter(), side.cpu_seconds()
        await asyncio.gather(*(table.play_out() for table in tables))
        moves = sum(table.ply for table in tables)
        return moves / (time.perf_counter() - began), (side.cpu_seconds() - cpu) / moves

    return play(side, tables, work)


def _one_by_one(side):
    tables = side.tables(5)

    async def work():
        return median([seconds for table in tables for seconds in await table.play_out()])

    return play(side, tables, work)


class Wave(NamedTuple):
    times: list
    cpu_a_move: float
    bytes_a_socket: float
    memory_after: int


def crowd(site, baselines, options):
    """Many slow games, which end once the timing is over. Meanwhile others connect and end, so
    that endings have their usual share of the moves."""
    _wave(site, options.games // 20, 5, 5)  # To warm up.
    ours = _wave(site, options.games, options.seconds, MOVE_EVERY)
    print(f"{options.games} games for {options.seconds} s: {len(ours.times)} moves, none lost")
    print(f"Each baseline has {options.games // 2}")
    for side in baselines:
        _wave(side, options.games // 20, 5, 5)
        theirs = _wave(side, options.games // 2, options.seconds, MOVE_EVERY)
        for label, figure in {
            "Median move to opponent, ms": lambda wave: median(wave.times) * 1000,
            "99th percentile, ms": lambda wave: p99(wave.times) * 1000,
            "kB a socket": lambda wave: wave.bytes_a_socket / 1000,
            "Daphnes' CPU a move, pings included, ms": lambda wave: wave.cpu_a_move * 1000,
        }.items():
            compare(label, figure(ours), figure(theirs), side)


def memory(site, baselines, options):
    """Three crowds come and go."""
    for number in (1, 2, 3):
        after = _wave(site, options.games // 4, 10, 10).memory_after
        show(f"Daphnes' MB after crowd {number} has left", after / 1e6, "target: no growth")


def idle(site, baselines, options):
    """Sockets that do nothing, and then the same sockets pinging."""
    ours, floor = (_idle(side, options.games // 4, seconds=16) for side in (site, baselines[0]))
    compare(
        "Daphnes' CPU for a silent socket, µs a second", ours[0] * 1e6, floor[0] * 1e6, baselines[0]
    )
    compare("For a ping, µs", ours[1] * 1e6, floor[1] * 1e6, baselines[0])


def arenas(site, baselines, options):
    """200 arenas are running, with nobody in them."""
    ours, *others = map(_empty_arenas, (site, *baselines[1:]))
    show("The clock worker's CPU for them, ms a second", ours * 1000)
    for side, theirs in zip(baselines[1:], others, strict=True):
        compare("The same", ours * 1000, theirs * 1000, side)


def _empty_arenas(side, seconds=10):
    author, worker = side.cluster.member(), [side.cluster.workers["clock"].child.pid]
    terms = {"name": "Арена", "format": "arena", "kind": "bulls-duel"}
    paths = [f"/tournaments/{author.post('/tournaments', **terms)['id']}" for _ in range(200)]
    for path in paths:
        author.post(f"{path}/start")
    time.sleep(3)
    before = cpu_seconds(worker)
    time.sleep(seconds)
    spent = cpu_seconds(worker) - before
    for path in paths:
        author.post(f"{path}/end")
    return spent / seconds


def _idle(side, games, seconds):
    tables = side.tables(games)

    async def cpu_a_second():
        before = side.cpu_seconds()
        await asyncio.sleep(seconds)
        return (side.cpu_seconds() - before) / seconds

    async def work():
        pinging = await cpu_a_second()
        for table in tables:
            for client in table.clients:
                client.is_pinging = False
        return pinging, await cpu_a_second()

    empty = asyncio.run(cpu_a_second())
    pinging, silent = play(side, tables, work)
    return (silent - empty) / (2 * games), (pinging - silent) / (2 * games / Client.quiet_seconds)


def _wave(side, games, seconds, every):
    moves = max(seconds // every, 1)
    tables = side.tables(games, moves_left=moves + 1)
    endings = side.tables(games * moves // GAME_LENGTH, moves_left=1)
    rng, before = Random(1), side.memory()

    async def stroll(table, first_at):
        times = []
        for number in range(min(moves, len(table.script) - 1)):
            await asyncio.sleep(first_at + number * every - time.perf_counter())
            times.append(await table.move())
        return times

    async def drop_in(table, delay):
        await asyncio.sleep(delay)
        async with seated([table], side.urls):
            return [await table.move()]

    async def work():
        now, cpu = time.perf_counter(), side.cpu_seconds()
        each = await asyncio.gather(
            *(stroll(table, now + rng.uniform(0, every)) for table in tables),
            *(drop_in(table, rng.uniform(0, moves * every)) for table in endings),
        )
        times = [seconds for times in each for seconds in times]
        figures = (side.cpu_seconds() - cpu) / len(times), (side.memory() - before) / (2 * games)
        for start in range(0, games, GAMES_AT_ONCE):
            await asyncio.gather(*(t.play_out() for t in tables[start : start + GAMES_AT_ONCE]))
        return times, *figures

    figures = play(side, tables, work)
    side.check_stored(endings)
    time.sleep(REAPED_AFTER)
    return Wave(*figures, side.memory())


def expiry(site, baselines, options):
    """1,000 watched turns fall due at one instant, while other games move ten times a second."""
    idle, live = site.tables(1000, moves_left=10), site.tables(20)

    def set_deadlines():
        due = timezone.now() + timedelta(seconds=1)
        games = Game.objects.filter(pk__in=[table.id for table in idle])
        games.update(deadline=due - clock.GRACE, due_at=due)
        return time.perf_counter() + (due - timezone.now()).total_seconds()

    async def keep_moving(until):
        times = []
        while not until.done():
            times.append(await live[len(times) % len(live)].move())
            await asyncio.sleep(0.1)
        return times

    async def work():
        calm = await keep_moving(asyncio.create_task(asyncio.sleep(3)))
        due = await asyncio.to_thread(set_deadlines)
        await asyncio.sleep(due - time.perf_counter())
        told = asyncio.gather(*(c.reach(table.ply + 1) for table in idle for c in table.clients))
        busy = await keep_moving(told)
        for table in idle:
            table.script = [*table.script[: table.ply], {"timeout": True}]
            table.ply += 1
        return max(told.result()) - due, calm, busy

    took, calm, busy = play(site, idle + live, work)
    show("Until all 2,000 players knew of the timeout, s", took)
    show("Live moves meanwhile", len(busy))
    show("Their median, ms", median(busy) * 1000, f"before: {median(calm) * 1000:.1f}")
    show("Their worst, ms", max(busy) * 1000, f"before: {max(calm) * 1000:.1f}")
