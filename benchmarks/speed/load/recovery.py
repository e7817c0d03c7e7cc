import time

from games.dictionary import lexicon
from tests.support import faults
from tests.support.bots import Tables
from tests.support.programs import eventually


def recovery(cluster, outage):
    """From the moment a part is started again, until every game has moved and /healthz is 200."""
    lists = lexicon.current().lists
    for fault in faults.ALL:
        members = [cluster.member() for _ in range(5)]
        urls = [cluster.public_url] if fault is faults.proxy_killed else cluster.urls
        with Tables(urls, members, lists) as tables:
            tables.wait_for_moves(1)
            with fault(cluster):
                time.sleep(outage)
            began = time.monotonic()
            # The first of the two may have been on its way before.
            tables.wait_for_moves(2)
            eventually(cluster.is_healthy)
            took = time.monotonic() - began
            tables.finish_and_check(cluster.sql)
        print(f"{fault.__name__:46}{took:9.1f} s, nothing lost or expired   target 5")
