"""Whether a web process is keeping up.

Several times a second it does an empty piece of work in the way that a move is done, through the
event loop and a database thread, and notes how late that was.
"""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from statistics import median

from django.core.cache import cache
from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.realtime import bus
from games.realtime.threads import in_thread

EVERY_SECONDS = 0.2
SAMPLES = 15
# A few bots that never pause make any process a little late, and no later. A crowd doesn't slow
# down with the site, so there the same lateness is the last warning.
CROWD, TOO_LATE_IN_A_CROWD, TOO_LATE = 300, 0.04, 0.6
LONGEST_QUEUE_IN_A_CROWD, LONGEST_QUEUE = 2, 10
RECOVERY_SECONDS = 5
_WORTH_SHARING, _SHARED_SECONDS = 0.25, 3

_samples: deque[float] = deque([0.0] * SAMPLES, SAMPLES)
_due_at: float | None = None
_behind_until = 0.0
_is_crowded = False


def watch(count_sockets: Callable[[], int]) -> None:
    """From the event loop."""
    global _due_at
    if _due_at is None:
        _due_at = time.monotonic()
        bus.in_background(_keep_watching(count_sockets))


async def _keep_watching(count_sockets: Callable[[], int]) -> None:
    global _due_at
    try:
        while True:
            _due_at = time.monotonic() + EVERY_SECONDS
            await asyncio.sleep(EVERY_SECONDS)
            await in_thread(bool, is_urgent=True)
            note(time.monotonic() - _due_at, count_sockets())
    finally:
        _due_at = None


def note(seconds: float, sockets: int) -> None:
    global _is_crowded
    _samples.append(seconds)
    _is_crowded = sockets >= CROWD
    if median(_samples) > (TOO_LATE_IN_A_CROWD if _is_crowded else TOO_LATE):
        _fall_behind()


def note_queue(seconds: float) -> None:
    """A request has waited so long for its turn."""
    if seconds > (LONGEST_QUEUE_IN_A_CROWD if _is_crowded else LONGEST_QUEUE):
        _fall_behind()


def _fall_behind() -> None:
    global _behind_until
    _behind_until = time.monotonic() + RECOVERY_SECONDS


def busy() -> Refusal:
    message = _("So many people are playing that new games have to wait. Try in half a minute.")
    # Spread out, or they would all come back at once.
    return Refusal("busy", message, retry_after=random.randint(15, 30))


def is_behind() -> bool:
    """It has been late for some seconds, so it should take on no more."""
    return time.monotonic() < _behind_until


def lateness() -> float:
    """How long the work that is being done now may have waited."""
    overdue = time.monotonic() - _due_at if _due_at else 0
    return max(_samples[-1], _samples[-2], overdue)


def share() -> None:
    """For the sweep, from a thread that doesn't wait with the rest."""
    if (seconds := lateness()) > _WORTH_SHARING and seconds >= worst_lateness():
        cache.set("lateness", seconds, _SHARED_SECONDS)


def worst_lateness() -> float:
    """Of any web process."""
    return float(cache.get("lateness", 0))
