"""Hands work to Celery. A task may be lost, so whatever queues one also has a way to notice."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

# A frozen Redis takes a second to fail, which no move should wait for.
_courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="courier")


def queue(task: str, queue_name: str, *args: str | int) -> None:
    """Once committed. By name, because the tasks import the actions that queue them."""

    def send() -> None:
        try:
            current_app.send_task(task, args, queue=queue_name)
        except Exception as error:
            logger.warning("Could not queue %s%r: %s", task, args, error)

    def hand_over() -> None:
        with suppress(RuntimeError):  # The process is ending.
            _courier.submit(send)

    transaction.on_commit(hand_over)
