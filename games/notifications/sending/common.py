"""What push and mail share: when to try again, and how to speak to a player without a request."""

from contextlib import AbstractContextManager
from datetime import timedelta

from django.conf import settings
from django.utils import translation

from games.downtime import uptime
from games.notifications.models import DeliverySettings, Notification
from games.realtime import presence

# A worker that claims a message has this long to send it. If it dies, another then does.
LEASE = timedelta(seconds=45)
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=5), timedelta(minutes=30)
STALE_AFTER = timedelta(days=3)


def pause_after(failures: int) -> timedelta:
    return min(FIRST_PAUSE * 2 ** min(failures, 20), LONGEST_PAUSE)


def is_still_news(notification: Notification) -> bool:
    return not (
        notification.read
        or notification.made_at < uptime.ago(STALE_AFTER)
        or presence.is_at(notification.user_id, notification.url)
    )


def in_language_of(delivery: DeliverySettings) -> AbstractContextManager[None]:
    chosen = delivery.user.preferences.get("language")
    return translation.override(chosen or delivery.language or settings.LANGUAGE_CODE)
