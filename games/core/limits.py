"""Limits on rates and counts. Those per address leave room for a classroom behind one."""

import time
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.core.refusals import Refusal


class Rate(NamedTuple):
    times: int
    seconds: int


RATES = {
    "guests": Rate(300, 600),  # per address
    "reports": Rate(120, 600),  # per address
    "admin_sign_ins": Rate(20, 300),  # per address, and per name
    "solver": Rate(600, 60),  # per address
    "games": Rate(120, 60),  # per player: games and challenges made
    "moves": Rate(600, 10),  # per player, over HTTP
    "reviews": Rate(40, 600),  # per player, or a spectator's address: new ones
    "thinking": Rate(600, 60),  # per player, or a spectator's address: verdicts and hints
    "lists": Rate(120, 60),  # per address: word lists sent whole
    "friends": Rate(30, 600),  # per player: requests and blocks
    "phrases": Rate(10, 60),  # per player
    "renames": Rate(10, 600),  # per player
    "subscriptions": Rate(30, 600),  # per player
    "keys": Rate(300, 600),  # per address: tries at a personal code
    "wrong_codes": Rate(200, 600),  # per address: of clubs
    "wrong_codes_a_day": Rate(600, 86_400),  # per address
    "organising": Rate(30, 600),  # per player: clubs and tournaments made, and pairings of a club
    "entries": Rate(60, 60),  # per player: joining, pausing and leaving them
    "guestbook": Rate(5, 600),  # per player
    "exports": Rate(10, 600),  # per player
    "deletion": Rate(10, 600),  # per player: tries at the password
}
COUNTS = {
    "games": 100,  # per player: unfinished
    "challenges": 30,  # per player: open
    "friends": 300,  # per player, with the requests that they have sent
    "friend_requests": 3,  # from one player to another, in a week
    "blocks": 1000,  # per player
    "phrases": 50,  # per player, in one game
    "subscriptions": 10,  # per player: browsers that take push
    "clubs": 30,  # per player: that they are in
    "members": 200,  # per club
    "tournaments": 20,  # per author: unfinished
    "entrants": 2000,  # per tournament
    "tokens": 20,  # per player
    "sockets": 40,  # per player, in each web process
    "sockets_per_address": 1000,  # in each web process
}


def address(request: HttpRequest) -> str:
    """An IPv6 caller has a whole network to choose from, so the network is their address."""
    given = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = IPv6Address(given)
    except ValueError:
        return given
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def check_rate(name: str, who: object, *, spend: bool = True) -> None:
    """Without `spend`, refuse only one who has no tries left, and count nothing."""
    if not settings.RATE_LIMITS:
        return
    rate = RATES[name]
    window, elapsed = divmod(int(time.time()), rate.seconds)
    key = f"rate:{name}:{who}:{window}"
    try:
        if spend:
            used = 1 if cache.add(key, 1, rate.seconds) else cache.incr(key)
        else:
            used = cache.get(key, 0) + 1
    except ValueError:  # The cache lost the count between the two calls.
        return
    if used > rate.times:
        wait = rate.seconds - elapsed
        message = _("Too many requests. Try again in %(seconds)d s.") % {"seconds": wait}
        raise Refusal("rate_limited", message, retry_after=wait)


def check_count(name: str, held: int, message: str) -> None:
    """Refuse one more of something. The message may name the limit as %(limit)d."""
    if settings.RATE_LIMITS and held >= COUNTS[name]:
        raise Refusal("rate_limited", message % {"limit": COUNTS[name]}, retry_after=60)
