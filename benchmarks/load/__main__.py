"""python -m benchmarks.load [speed] [crowd] [expiry] [recovery]

Starts docker-compose.yml's services as processes on loopback, and needs Linux.
"""

import argparse
import gc
import os
import sys
import tempfile

import django

from tests.support.cluster import Cluster
from wordgames.ops.open_files import allow_many_connections

SCENARIOS = ("speed", "crowd", "expiry", "recovery")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS, help="all unless given")
    parser.add_argument("--games", type=int, default=2000, help="in the crowd")
    parser.add_argument("--seconds", type=int, default=300, help="how long the crowd plays")
    parser.add_argument("--outage", type=int, default=20, help="seconds that each fault lasts")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario {', '.join(unknown)}")
    sys.stdout.reconfigure(line_buffering=True)
    allow_many_connections()

    with tempfile.TemporaryDirectory() as folder, Cluster(folder, fsync=True) as cluster:
        os.environ.update(cluster.env, DJANGO_SETTINGS_MODULE="wordgames.settings")
        django.setup()
        from benchmarks.load import recovery, scenarios, sides

        site, bare = sides.Site(cluster), sides.Bare(cluster)
        gc.disable()  # The clients' pauses would count as the servers'.
        for name in options.scenarios:
            print(f"\n{name}: {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            if name == "recovery":
                recovery.recovery(cluster, options.outage)
            else:
                getattr(scenarios, name)(site, bare, options)
            gc.collect()


if __name__ == "__main__":
    main()
