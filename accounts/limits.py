"""Limits on rates and counts. Those per address leave room for a classroom behind one."""

import logging
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.refusals import Refusal

logger = logging.getLogger(__name__)


class Rate(NamedTuple):
    times: int
    seconds: int


RATES = {
    "guests": Rate(300, 600),  # per address
    "reports": Rate(120, 600),  # per address
    "solver": Rate(600, 60),  # per address
    "games": Rate(120, 60),  # per player: games and challenges made
    "moves": Rate(600, 10),  # per player, over HTTP
    "guestbook": Rate(5, 600),  # per player
    "exports": Rate(10, 600),  # per player
}
COUNTS = {
    "games": 100,  # per player: unfinished
    "challenges": 30,  # per player: open
    "tokens": 20,  # per player
    "sockets": 40,  # per player, in each web process
    "watchers": 500,  # per address, in each web process: sockets of strangers
}


def address(request: HttpRequest) -> str:
    return request.META.get("REMOTE_ADDR", "")


def check_rate(name: str, who: object) -> None:
    if not settings.RATE_LIMITS:
        return
    rate = RATES[name]
    window, elapsed = divmod(int(time.time()), rate.seconds)
    key = f"rate:{name}:{who}:{window}"
    try:
        used = 1 if cache.add(key, 1, rate.seconds) else cache.incr(key)
    except Exception as error:
        # Play goes on without the cache.
        logger.warning("Rate limit %s not checked: %r", name, error)
        return
    if used > rate.times:
        wait = rate.seconds - elapsed
        message = _("Too many requests. Try again in %(seconds)d s.") % {"seconds": wait}
        raise Refusal("rate_limited", message, retry_after=wait)


def check_count(name: str, held: int, message: str) -> None:
    """Refuse one more of something. The message may name the limit as %(limit)d."""
    if settings.RATE_LIMITS and held >= COUNTS[name]:
        raise Refusal("rate_limited", message % {"limit": COUNTS[name]}, retry_after=60)
