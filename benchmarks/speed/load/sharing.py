"""Whether one part's work stays the same as the site around it grows."""

import asyncio
import secrets
import time
from datetime import timedelta
from random import Random
from statistics import median

from django.test import override_settings
from django.utils import timezone

from accounts.models import User
from benchmarks.speed.load.clients import seated
from benchmarks.speed.load.scenarios import show
from benchmarks.speed.measuring import timed
from games.lobby.models import SEEKING, Seek
from games.lobby.pairing import Seeker, choose_pairs, pair_waiting
from games.realtime import presence

OWN_GAMES, MOVE_EVERY, MOVES, ROUNDS = 40, 5, 3, 3


def neighbours(site, baselines, options):
    """One Daphne has its own games, while the other has none, and then ten times as many."""
    own, others = site.tables(OWN_GAMES), site.tables(10 * OWN_GAMES)
    here, there = ([url, url] for url in site.urls)

    async def stroll(table, delay):
        for number in range(MOVES):
            await asyncio.sleep(delay + number * MOVE_EVERY - time.perf_counter())
            await table.move()

    async def cpu_a_move(*groups):
        now, cpu = time.perf_counter(), site.cpu_seconds(site.webs[:1])
        await asyncio.gather(
            *(
                stroll(table, now + MOVE_EVERY * place / len(tables))
                for tables in groups
                for place, table in enumerate(tables)
            )
        )
        return (site.cpu_seconds(site.webs[:1]) - cpu) / (OWN_GAMES * MOVES)

    async def work():
        rounds = []
        async with seated(own, here):
            for _ in range(options.rounds or ROUNDS):
                alone = await cpu_a_move(own)
                async with seated(others, there):
                    rounds.append((alone, await cpu_a_move(own, others)))
        return (median(each) * 1000 for each in zip(*rounds, strict=True))

    alone, beside = asyncio.run(work())
    site.check_stored(own + others)
    show("Its CPU a move, alone, ms", alone)
    show("Beside ten times as many", beside, f"ratio {beside / alone:.2f}   target 1.1")


def pairing(site, baselines, options):
    """Choosing the pairs, and all of it with starting their games."""
    few, many = _pair(500), _pair(5000)
    for label, one, other in zip(("Choosing", "With the games"), few, many, strict=True):
        show(f"{label}: 500 seekers, ms", one * 1000)
        show(f"{label}: 5,000", other * 1000, f"ratio {other / one:.1f}   target 15")


def _pair(count):
    rng, now = Random(1), timezone.now()
    users = User.objects.bulk_create(User(username=secrets.token_hex(8)) for _ in range(count))
    queue = [
        Seeker(
            rng.gauss(1500, 300), now - timedelta(seconds=rng.uniform(0, 20)), u.pk, "bulls-duel"
        )
        for u in users
    ]
    choosing = min(timed(lambda: list(choose_pairs(queue, {}, now))) for _ in range(5))
    Seek.objects.bulk_create(Seek(**seeker._asdict()) for seeker in queue)
    presence.renew({(user.pk, SEEKING) for user in users}, timedelta(hours=1))
    with override_settings(TURN_SECONDS=3000):  # So that no turn runs out meanwhile.
        whole = timed(pair_waiting)
    assert Seek.objects.filter(game_id="").count() < count / 50
    Seek.objects.all().delete()
    return choosing, whole
