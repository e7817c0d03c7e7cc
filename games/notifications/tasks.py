"""Each runs regularly, and does whatever the database says is due."""

import time
from collections.abc import Callable

from celery import shared_task

from games.core.chores import one_at_a_time
from games.notifications import actions
from games.notifications.sending import mail as mailing
from games.notifications.sending import push as pushing

RUN_SECONDS = 5


@shared_task
@one_at_a_time
def remind() -> None:
    _work_off(actions.make_due_reminders)


@shared_task
@one_at_a_time
def push() -> None:
    _work_off(pushing.send_due)


@shared_task
@one_at_a_time
def mail() -> None:
    _work_off(mailing.send_due)


def _work_off(step: Callable[[], int]) -> None:
    stop = time.monotonic() + RUN_SECONDS
    while step() and time.monotonic() < stop:
        pass
