"""Ways to break a cluster. Each lasts for its `with` block, and then the part comes back."""

import signal
from contextlib import contextmanager


@contextmanager
def _killed(*parts):
    for part in reversed(parts):
        part.kill()
    try:
        yield
    finally:
        for part in parts:
            part.launch()


def daphne_killed(cluster):
    return _killed(cluster.webs[0])


def computer_worker_killed(cluster):
    return _killed(cluster.workers["computer"])


def clock_worker_killed(cluster):
    return _killed(cluster.workers["clock"])


def beat_killed(cluster):
    return _killed(cluster.workers["beat"])


def redis_killed(cluster):
    return _killed(cluster.redis)


def postgres_crashed(cluster):
    return _killed(cluster.postgres)


def proxy_killed(cluster):
    return _killed(cluster.proxy)


def everything_killed(cluster):
    return _killed(cluster.postgres, cluster.redis, *cluster.parts)


@contextmanager
def redis_flushed(cluster):
    cluster.redis.call("FLUSHALL")
    yield
    cluster.redis.call("FLUSHALL")


@contextmanager
def redis_frozen(cluster):
    cluster.redis.signal(signal.SIGSTOP)
    try:
        yield
    finally:
        cluster.redis.signal(signal.SIGCONT)


ALL = (
    daphne_killed,
    computer_worker_killed,
    clock_worker_killed,
    beat_killed,
    redis_killed,
    redis_flushed,
    redis_frozen,
    postgres_crashed,
    proxy_killed,
    everything_killed,
)
