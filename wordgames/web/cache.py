import logging
import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 3


def _or_memory(name: str) -> Any:
    def method(cache: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.resting_until:
            try:
                return getattr(RedisCache, name)(cache, *args, **kwargs)
            except RedisError as error:
                logger.warning("Caching in memory while Redis is away: %s", error)
                ForgivingRedisCache.resting_until = time.monotonic() + REST_SECONDS
        return getattr(cache.memory, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is away, this process's memory stands in: signing in works, and limits hold."""

    resting_until = 0.0  # So that a frozen Redis doesn't cost every call its timeout.
    # Django makes a backend for each request, and each would open its own connection.
    clients: dict[str, Any] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._cache = self.clients.setdefault(server, self._cache)
        self.memory = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    add = _or_memory("add")
    get = _or_memory("get")
    set = _or_memory("set")
    touch = _or_memory("touch")
    delete = _or_memory("delete")
    has_key = _or_memory("has_key")
    incr = _or_memory("incr")
    get_many = _or_memory("get_many")
    set_many = _or_memory("set_many")
    delete_many = _or_memory("delete_many")
