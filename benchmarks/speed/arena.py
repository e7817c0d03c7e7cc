"""An arena of 1,000 on the Compose file's processes, beside the same games outside any arena.

python -m benchmarks.speed.arena [--players 1000] [--seconds 30]

Everybody is in a duel all the time. One client plays them out over HTTP, 30 moves a second, while
a fifth of the field watch the tournament's socket. Fails if a free player waits over 3 s, a move
takes over 1.5 times as long, or a watcher is sent over 1.2 times what one is in a tenth the field.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import threading
import time

from websockets.asyncio.client import connect

from benchmarks.speed.measuring import MISSES, enrol
from tests.support.cluster import Cluster
from tests.support.outsider import Outsider
from tests.support.programs import eventually

MOVES_A_SECOND, TURN_SECONDS = 30, 3000

START_GAMES = """
from games.play import starting
from games.play.kinds import KINDS
from games.play.terms import Terms
users = list(User.objects.filter(username__startswith="Игрок-"))
for pair in zip(users[::2], users[1::2]):
    starting.start(Terms(KINDS["bulls-duel"], %d), pair)
"""
RUNNING = """
    SELECT game.id, game.setup->>'secret', array_agg(seat.user_id ORDER BY seat.number)
    FROM play_game game JOIN play_seat seat ON seat.game_id = game.id
    WHERE game.ended_at IS NULL AND game.source_id = %s AND game.moves = '[]'
    GROUP BY game.id ORDER BY random() LIMIT 3
"""
WAITS = """
    SELECT extract(epoch FROM started_at - coalesce(free_at, %s::timestamptz))::float,
        free_at IS NULL
    FROM (
        SELECT started_at, lag(ended_at) OVER (PARTITION BY user_id ORDER BY started_at) AS free_at
        FROM play_game game JOIN play_seat seat ON seat.game_id = game.id WHERE source_id = %s
    ) games
"""


def play(cluster, client, tokens, source_id, seconds):
    """Each move's time in ms. A duel takes eight moves here."""
    took, began = [], time.monotonic()
    while time.monotonic() < began + seconds:
        for game, secret, seats in cluster.sql(RUNNING, source_id):
            for ply in range(8):
                time.sleep(max(began + len(took) / MOVES_A_SECOND - time.monotonic(), 0))
                body = {"ply": ply, "move": {"word": secret if ply == 6 else MISSES[ply // 2]}}
                headers = {"Authorization": f"Bearer {tokens[str(seats[ply % 2])]}"}
                sent = time.perf_counter()
                client.post(f"/games/{game}/moves", json=body, headers=headers).raise_for_status()
                took.append(1000 * (time.perf_counter() - sent))
    return took


class Watchers(threading.Thread):
    def __init__(self, url, tokens):
        super().__init__(daemon=True)
        self.url, self.tokens, self.sizes, self.open = url, tokens, [], 0
        self.start()
        eventually(lambda: self.open == len(tokens))

    def run(self):
        async def watch(token):
            headers = {"Authorization": f"Bearer {token}"}
            async with connect(
                self.url, additional_headers=headers, proxy=None, open_timeout=60
            ) as socket:
                self.open += 1
                async for text in socket:
                    self.sizes.append(len(text.encode()))
                    if '"state":"finished"' in text:
                        return

        async def watch_all():
            await asyncio.gather(*map(watch, self.tokens))

        asyncio.run(watch_all())


def hold_arena(cluster, client, tokens, seconds):
    author = cluster.member()
    terms = {"format": "arena", "kind": "bulls-duel", "turn_seconds": TURN_SECONDS}
    held = author.post("/tournaments", name="Арена", **terms)["id"]
    path = f"/tournaments/{held}"
    for token in tokens.values():
        client.post(f"{path}/join", headers={"Authorization": f"Bearer {token}"}).raise_for_status()
    watchers = Watchers(
        f"{cluster.urls[1].replace('http', 'ws')}/ws{path}", [*tokens.values()][::5]
    )
    started = author.post(f"{path}/start")["starts_at"]
    made = "SELECT count(*) FROM play_game WHERE source_id = %s"
    eventually(lambda: cluster.sql(made, held)[0][0] == len(tokens) // 2)
    eventually(lambda: not cluster.sql("SELECT 1 FROM notifications_reminder LIMIT 1"))
    watchers.sizes.clear()
    took = play(cluster, client, tokens, held, seconds)
    sent = sum(watchers.sizes) / len(watchers.tokens) / seconds
    frame, waits = max(watchers.sizes), cluster.sql(WAITS, started, held)
    author.post(f"{path}/end")
    watchers.join(60)
    first, later = (
        [wait for wait, is_first in waits if is_first == each] for each in (True, False)
    )
    print(
        f"{len(tokens)} players: all paired {max(first):.1f} s after the start; then a median wait"
        f" of {statistics.median(later):.1f} s, and {max(later):.1f} s at worst, of {len(later)};"
        f" frames of up to {frame} bytes, {sent:.0f} bytes a second to a watcher"
    )
    return took, max(later), sent


def describe(took):
    return (
        f"median {statistics.median(took):.1f} ms, p95 {statistics.quantiles(took, n=20)[-1]:.1f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=30)
    size = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Cluster(folder) as cluster:
        tokens = enrol(cluster, size.players)
        cluster.run("wordgames", "shell", "-v0", "-c", START_GAMES % TURN_SECONDS)
        client = Outsider(cluster.urls[0]).http
        outside = play(cluster, client, tokens, "", size.seconds / 2)
        inside, wait, sent = hold_arena(cluster, client, tokens, size.seconds)
        outside += play(cluster, client, tokens, "", size.seconds / 2)
        tenth = dict([*tokens.items()][: size.players // 10])
        _took, _wait, sent_in_small = hold_arena(cluster, client, tenth, size.seconds / 2)
    ratio = statistics.median(inside) / statistics.median(outside)
    print(f"A move: {describe(inside)}; outside: {describe(outside)}; ratio {ratio:.2f}")
    print(f"Sent to a watcher, beside a tenth of the field: {sent / sent_in_small:.2f}")
    return int(wait > 3 or ratio > 1.5 or sent > 1.2 * sent_in_small)


if __name__ == "__main__":
    sys.exit(main())
