"""From the moment a part is started again, until every game has moved and /healthz is 200."""

import time
from statistics import median

from benchmarks.speed.load.scenarios import compare
from benchmarks.speed.measuring import cpu_seconds
from games.dictionary import lexicon
from tests.support import faults
from tests.support.bots import Tables
from tests.support.programs import eventually


def restart(site, baselines, options):
    """Every process is killed. The site and a release take turns."""
    sides, outage = [site, *baselines[1:]], options.outage
    rounds = [
        [_seconds(side.cluster, faults.everything_killed, outage) for side in sides]
        for _ in range(options.rounds or 3)
    ]
    print("Each round, s:", [[round(seconds, 1) for seconds in each] for each in rounds])
    ours, *others = map(median, zip(*rounds, strict=True))
    for side, theirs in zip(sides[1:], others, strict=True):
        compare("Play resumes, s", ours, theirs, side)


def recovery(site, baselines, options):
    """One part at a time."""
    for fault in faults.ALL:
        if fault is not faults.everything_killed:
            took = _seconds(site.cluster, fault, options.outage)
            print(f"{fault.__name__:46}{took:9.1f} s, nothing lost or expired   target 5")


def _seconds(cluster, fault, outage):
    members = [cluster.member() for _ in range(5)]
    urls = [cluster.public_url] if fault is faults.proxy_killed else cluster.urls
    with Tables(urls, members, lexicon.built_lists().lists) as tables:
        tables.wait_for_moves(1)
        with fault(cluster):
            time.sleep(outage)
        began = time.monotonic()
        # The first of the two may have been on its way before.
        tables.wait_for_moves(2)
        eventually(cluster.is_healthy)
        took = time.monotonic() - began
        if fault is faults.everything_killed:
            parts = {"daphnes": cluster.webs, **{name: [w] for name, w in cluster.workers.items()}}
            spent = {name: cpu_seconds(p.child.pid for p in each) for name, each in parts.items()}
            print("CPU until then, s:", ", ".join(f"{name} {s:.1f}" for name, s in spent.items()))
        tables.finish_and_check(cluster.sql)
    return took
