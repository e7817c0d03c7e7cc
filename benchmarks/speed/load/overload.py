"""As many games as the site can serve, and then twice as many."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median

import aiohttp

from benchmarks.speed.load.clients import seated
from benchmarks.speed.load.scenarios import flat_out, p99, show

MOVE_EVERY, ARRIVING_SECONDS, PLAYING_SECONDS = 4, 40, 20
FULL = 0.7
"""Of the moves a second that it makes flat out. Pings and the like take the rest."""


def overload(site, baselines, options):
    """A table opens only if the site gives its player a new game, as it would have had to."""
    full = round(FULL * max(flat_out(site)[0] for _ in range(2)) * MOVE_EVERY)
    worst = []
    for wanted in (full, 2 * full):
        tables = site.tables(wanted)
        times, let_in, recovered = asyncio.run(_crowd(site, tables))
        site.check_stored(tables)
        worst.append(p99(times))
        print(f"{wanted} games are wanted, with a move every {MOVE_EVERY} s: none is lost")
        show("Games let in", let_in)
        show("Median move to opponent, ms", median(times) * 1000)
        show("99th percentile, ms", worst[-1] * 1000, f"{worst[-1] / worst[0]:.2f} of the first")
        show("A new game is given after they stop, s", recovered)


async def _crowd(site, tables):
    rng, began = Random(1), time.perf_counter()
    end = began + ARRIVING_SECONDS + PLAYING_SECONDS

    async def is_let_in(table):
        address = f"{rng.choice(site.urls)}/api/v1/games"
        headers = {"Authorization": f"Bearer {table.tokens[0]}"}
        async with http.post(address, json={"kind": "bulls"}, headers=headers) as answer:
            said = await answer.json()
        assert answer.ok or said["error"]["code"] == "busy", said
        return answer.ok

    async def visit(table):
        await asyncio.sleep(rng.uniform(0, ARRIVING_SECONDS))
        if not await is_let_in(table):
            return []
        await seats.enter_async_context(seated([table], site.urls))
        times, next_at = [], time.perf_counter() + rng.uniform(0, MOVE_EVERY)
        while next_at < end and table.ply < len(table.script):
            await asyncio.sleep(next_at - time.perf_counter())
            times.append(await table.move())
            next_at += MOVE_EVERY
        return times

    # The tests' httpx would take as much CPU for a request as the site does.
    http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1))
    async with http, AsyncExitStack() as seats:
        each = await asyncio.gather(*map(visit, tables))
        stopped = time.perf_counter()
        while not await is_let_in(tables[0]):
            await asyncio.sleep(0.5)
        recovered = time.perf_counter() - stopped
    return [seconds for times in each for seconds in times], sum(map(bool, each)), recovered
