"""python -m benchmarks.speed.load [SCENARIO…]

Starts docker-compose.yml's services as processes on loopback, and needs Linux.
"""

import argparse
import gc
import os
import sys
import tempfile
from contextlib import ExitStack

import django

from benchmarks.speed.load.clients import Client
from benchmarks.speed.release import export
from tests.support.cluster import Cluster
from wordgames.ops.open_files import allow_many_connections

SCENARIOS = (
    *("speed", "parts", "crowd", "overload", "memory", "idle", "arenas"),
    *("neighbours", "pairing", "expiry", "restart", "recovery"),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS, help=", ".join(SCENARIOS))
    parser.add_argument("--games", type=int, default=4000, help="in the crowd")
    parser.add_argument("--seconds", type=int, default=120, help="how long the crowd plays")
    parser.add_argument("--rounds", type=int, help="of speed, neighbours and restart")
    parser.add_argument("--outage", type=int, default=20, help="seconds that each fault lasts")
    parser.add_argument("--clock-workers", type=int, default=1, help="that share the sweep")
    parser.add_argument(
        "--release", help="a commit to compare speed, crowd, arenas and restart with"
    )
    parser.add_argument("--ping", type=int, default=Client.quiet_seconds, help="after such a quiet")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario {', '.join(unknown)}")
    Client.quiet_seconds = options.ping
    sys.stdout.reconfigure(line_buffering=True)
    allow_many_connections()

    # Shorter than an outage, so that a clock which ran on would show.
    turn = {"WORDGAMES_TURN_SECONDS": str(options.outage * 3 // 4)}
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster(folder, fsync=True, **turn))
        for number in range(1, options.clock_workers):
            cluster.process(f"clock-{number}", cluster.command("clock")).start()
        os.environ.update(cluster.env, DJANGO_SETTINGS_MODULE="wordgames.settings")
        django.setup()
        from benchmarks.speed.load import overload, parts, recovery, scenarios, sharing, sides

        site, baselines = sides.Site(cluster), [sides.Bare(cluster)]
        if options.release:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            older = Cluster(folder, fsync=True, root=export(options.release, folder), **turn)
            baselines.append(sides.Site(stack.enter_context(older), options.release))
        gc.disable()  # The clients' pauses would count as the servers'.
        for name in sorted(options.scenarios, key=SCENARIOS.index):  # Recovery breaks things.
            print(f"\n{name}: {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            modules = (scenarios, sharing, parts, overload, recovery)
            getattr(next(m for m in modules if hasattr(m, name)), name)(site, baselines, options)
            gc.collect()


if __name__ == "__main__":
    main()
