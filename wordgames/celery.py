"""The Celery app. There are three queues, so that none delays the one before it."""

import logging.config
import os
from typing import Any

from celery import Celery, Task, beat
from celery.app.amqp import AMQP
from celery.apps.beat import Beat
from celery.signals import beat_init, celeryd_after_setup, worker_init
from django.apps import apps
from django.conf import settings
from kombu import Connection, Queue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordgames.settings")
# Django's checks load every page and the API, which would double a worker's start.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

QUEUES = ("clock", "computer", "slow")


def _every(seconds: float, task: str, queue: str = "slow") -> dict[str, object]:
    # Runs that pile up while workers are down expire unrun.
    options = {"queue": queue, "expires": max(seconds, 3)}
    return {"task": task, "schedule": seconds, "options": options}


class _Connection(Connection):
    def ensure_connection(self, *args: Any, **options: Any) -> Connection:
        """Tries every second. Kombu's pauses grow to 30 s, and Celery has no setting for them."""
        pauses = {"interval_start": 1, "interval_step": 0, "interval_max": 1}
        return super().ensure_connection(*args, **pauses | options)


class _Messaging(AMQP):
    Connection = _Connection


class _Task(Task):
    def __call__(self, *args: Any, **options: Any) -> Any:
        """Beat starts every regular task at once, so any may be the first after an outage."""
        from games.play import clock

        if any(entry["task"] == self.name for entry in self.app.conf.beat_schedule.values()):
            clock.catch_up()
        return super().__call__(*args, **options)


class Scheduler(beat.Scheduler):
    def adjust(self, n: float | None, drift: float = 0.0) -> float | None:
        """Celery's wakes 10 ms before each task and spins until then, for 4% of a core."""
        return n


class _Beat(Beat):
    def init_loader(self) -> None:
        """It names its tasks and runs none, so it starts without the site's code."""
        logging.config.dictConfig(settings.LOGGING)
        apps.populate([])


def create_app(*, set_as_current: bool = True) -> Celery:
    app = Celery("wordgames", amqp=_Messaging, task_cls=_Task, set_as_current=set_as_current)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.add_defaults(
        {
            "task_queues": [Queue(name, routing_key=name) for name in QUEUES],
            "task_default_queue": "slow",
            "task_ignore_result": True,
            # Nothing waits on the broker: the sweep queues again whatever it loses.
            "task_publish_retry": False,
            "broker_connection_timeout": 1,
            "broker_connection_retry_on_startup": True,
            "broker_connection_max_retries": None,
            # Tasks only wait for the database or the network; engines have their own processes.
            "worker_pool": "threads",
            "worker_concurrency": 4,
            "worker_enable_remote_control": False,
            "worker_enable_prefetch_count_reduction": False,
            "worker_cancel_long_running_tasks_on_connection_loss": True,
            "worker_hijack_root_logger": False,
            "beat_scheduler": "wordgames.celery:Scheduler",
            "beat_max_loop_interval": 1,
            "beat_schedule": {
                "sweep": _every(1, "games.play.tasks.sweep", "clock"),
                "restock": _every(10, "games.play.tasks.restock"),
                "tournaments": _every(1, "games.tournaments.tasks.attend", "clock"),
                "weekly": _every(60, "games.tournaments.tasks.schedule_weekly"),
                "words": _every(10, "games.lobby.tasks.reveal_words"),
                "puzzles": _every(60, "games.puzzles.tasks.tend"),
                "remind": _every(2, "games.notifications.tasks.remind"),
                "daily": _every(60, "games.daily.tasks.remind"),
                "push": _every(2, "games.notifications.tasks.push"),
                "mail": _every(5, "games.notifications.tasks.mail"),
                "clean-up": _every(3600, "games.membership.tasks.clean_up"),
            },
        }
    )
    app.Beat = app.subclass_with_self(_Beat)
    app.autodiscover_tasks()
    return app


@worker_init.connect
def _open_lanes(sender: Any, **signal: Any) -> None:
    from games.thinking import jobs

    jobs.open_lanes(sender.concurrency or sender.app.conf.worker_concurrency)


@celeryd_after_setup.connect
def _warm_an_engine(instance: Any, **signal: Any) -> None:
    from games.dictionary import lexicon
    from games.thinking import pool

    if "computer" in instance.app.amqp.queues.consume_from:
        pool.start_ahead(lexicon.built_lists().lists)


@beat_init.connect
def _begin_with_every_task(sender: Any, **signal: Any) -> None:
    """Beat would first wait a whole period, which a site that is often restarted never lasts."""
    for entry in sender.scheduler.schedule.values():
        if period := getattr(entry.schedule, "run_every", None):
            entry.last_run_at -= period


app = create_app()
app.set_default()
