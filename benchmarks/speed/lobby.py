"""A crowded lobby on the Compose file's processes: what it costs, and how soon its news arrives.

python -m benchmarks.speed.lobby [--players 500] [--seconds 20]
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from websockets.asyncio.client import connect

from benchmarks.speed.measuring import cpu_seconds, enrol
from tests.support.cluster import Cluster
from wordgames.ops.open_files import allow_many_connections

CHALLENGE_EVERY, SETTLING, PATIENCE = 1.1, 5, 30


async def listen(socket, heard):
    """Notes when each challenge first shows."""
    seen = set()
    async for text in socket:
        new = {offer["id"] for offer in json.loads(text).get("challenges", ())} - seen
        seen |= new
        for key in new:
            heard[key].append(time.perf_counter())


async def measure(cluster, tokens, seconds):
    author, heard, delays = cluster.member(), defaultdict(list), []

    async def challenge():
        sent = time.perf_counter()
        made = await asyncio.to_thread(author.post, "/challenges", kind="bulls-duel", public=True)
        async with asyncio.timeout(PATIENCE):
            while len(heard[made["id"]]) < len(tokens):
                await asyncio.sleep(0.02)
        delays.extend(1000 * (at - sent) for at in heard[made["id"]])
        await asyncio.to_thread(author.http.delete, f"/challenges/{made['id']}")
        await asyncio.sleep(sent + CHALLENGE_EVERY - time.perf_counter())

    async def cost(work):
        webs = [web.child.pid for web in cluster.webs]
        began, before = time.perf_counter(), cpu_seconds(webs)
        while (took := time.perf_counter() - began) < seconds:
            await work()
        return f"{1000 * (cpu_seconds(webs) - before) / took:.0f} ms a second"

    async with AsyncExitStack() as sockets:
        for number, token in enumerate(tokens):
            url = cluster.urls[number % len(cluster.urls)].replace("http", "ws")
            headers = {"Authorization": f"Bearer {token}"}
            opening = connect(f"{url}/ws/lobby", additional_headers=headers, proxy=None)
            listener = asyncio.create_task(
                listen(await sockets.enter_async_context(opening), heard)
            )
            sockets.callback(listener.cancel)
        await asyncio.sleep(SETTLING)
        print(f"Daphnes' CPU for {len(tokens)} who wait: {await cost(lambda: asyncio.sleep(1))}")
        print(f"The same while challenges come and go: {await cost(challenge)}")
    print(f"A challenge shows after: {median(delays):.0f} ms, and {max(delays):.0f} ms at worst")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=20)
    size = parser.parse_args()
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, Cluster(folder) as cluster:
        asyncio.run(measure(cluster, [*enrol(cluster, size.players).values()], size.seconds))


if __name__ == "__main__":
    main()
