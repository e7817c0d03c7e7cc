"""Each runs regularly, and does whatever the database says is due."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable

from celery import shared_task

from games.notifications import actions
from games.notifications.sending import mail as mailing
from games.notifications.sending import push as pushing

RUN_SECONDS = 5

_running: dict[object, threading.Lock] = defaultdict(threading.Lock)


@shared_task
def remind() -> None:
    _work_off(actions.make_due_reminders)


@shared_task
def push() -> None:
    _work_off(pushing.send_due)


@shared_task
def mail() -> None:
    _work_off(mailing.send_due)


def _work_off(step: Callable[[], int]) -> None:
    """One at a time in a process, so that a service that hangs holds one thread and no more."""
    if _running[step].acquire(blocking=False):
        try:
            stop = time.monotonic() + RUN_SECONDS
            while step() and time.monotonic() < stop:
                pass
        finally:
            _running[step].release()
