import time

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from games.account_management.actions import guests
from games.daily import sharing
from games.lobby import actions as lobby
from games.notifications import actions as notifications
from games.realtime import presence
from games.social import actions as social

# A backlog of guests waits for the next run, so that reviews don't wait for it.
GUESTS_SECONDS = 10


@shared_task(name="games.membership.tasks.clean_up")
def clean_up() -> None:
    SessionStore.clear_expired()
    for app in (lobby, notifications, presence, sharing, social):
        app.purge()
    stop = time.monotonic() + GUESTS_SECONDS
    while guests.forget_idle() and time.monotonic() < stop:
        pass
