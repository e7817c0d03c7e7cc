"""Web push: a row for each browser, claimed, sent and then deleted."""

import json
import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta
from functools import partial
from hashlib import sha256
from http import HTTPStatus
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from accounts.models import User
from games.core.identity import site_name
from games.core.sql import release_connection
from games.notifications import choosing, queries, quiet_hours
from games.notifications.models import Push
from games.notifications.sending import common, tokens
from games.rules.base import Json

if TYPE_CHECKING:
    from requests import Response

logger = logging.getLogger(__name__)

AT_ONCE = 16
TIMEOUT_SECONDS = 10
_THROTTLED = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)  # The second is Edge's.

# Higher apps add functions that give more fields for a push, such as the app icon's number.
EXTRAS: list[Callable[[User], Json]] = []


class Parcel(NamedTuple):
    push: Push
    payload: str
    headers: dict[str, str]


def send_due() -> int:
    """One batch. Returns how many it looked at."""
    due = Push.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    found = list(due.select_related("subscription__user", "notification__actor")[:AT_ONCE])
    parcels = [parcel for push in found if (parcel := _claim(push))]
    if parcels:
        release_connection()
        with ThreadPoolExecutor(len(parcels)) as threads:
            # Each is recorded as it ends, so that one that hangs doesn't leave the rest in doubt.
            sending = {threads.submit(_post, parcel): parcel.push for parcel in parcels}
            for done in as_completed(sending):
                _record(sending[done], done.result())
    return len(found)


def _claim(push: Push) -> Parcel | None:
    now, news, user = timezone.now(), push.notification, push.subscription.user
    row, delivery = (
        Push.objects.filter(pk=push.pk, due_at=push.due_at),
        queries.delivery_of(user),
    )
    is_allowed = news.kind in delivery.pushed and choosing.is_push_service(
        push.subscription.endpoint
    )
    rested_at = max(now, cache.get(_rest_key(push), now))
    if not (is_allowed and user.is_active and common.is_still_news(news)):
        row.delete()
    elif (allowed_at := quiet_hours.next_allowed(delivery, rested_at)) > now:
        row.update(due_at=allowed_at)
    elif row.update(due_at=now + common.LEASE):
        with common.in_language_of(delivery):
            said = {"title": site_name(), **news.as_json(), "url": settings.SITE_URL + news.url}
        for more in EXTRAS:
            said |= more(user)
        # A service or a browser that gets two of one topic keeps only the later. Apple decodes
        # it as Base64, which any 32 hexadecimal digits are.
        said["tag"] = sha256(news.url.encode()).hexdigest()[:32]
        headers = tokens.header(push.subscription.endpoint, delivery.origin) | {
            "Topic": said["tag"]
        }
        return Parcel(push, json.dumps(said, ensure_ascii=False), headers)
    return None


def _post(parcel: Parcel) -> "Response | None":
    import requests  # These are slow to load, and only one worker needs them.
    from pywebpush import WebPusher

    device = parcel.push.subscription
    with requests.Session() as session:
        session.post = partial(session.post, allow_redirects=False)  # type: ignore[method-assign]
        try:
            pusher = WebPusher({"endpoint": device.endpoint, "keys": device.keys}, session)
            ttl = int(common.STALE_AFTER.total_seconds())
            return pusher.send(parcel.payload, parcel.headers, ttl, timeout=TIMEOUT_SECONDS)
        except Exception as error:
            # Its message would have the address, which is a key to the browser.
            logger.warning("Could not reach a push service: %s", type(error).__name__)
            return None


def _record(push: Push, answer: "Response | None") -> None:
    row, now = Push.objects.filter(pk=push.pk), timezone.now()
    pause = common.pause_after(push.failures)
    if answer is not None:
        status = answer.status_code
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            push.subscription.delete()
            return
        if status >= 300:
            host = urlsplit(push.subscription.endpoint).hostname
            logger.warning("%s refused a push with status %d: %r", host, status, _reason(answer))
        if status not in _THROTTLED and status < 500:
            row.delete()
            return
        if asked := _retry_after(answer):
            cache.set(_rest_key(push), now + asked, asked.total_seconds())
            pause = max(pause, asked)
    row.update(due_at=now + pause, failures=push.failures + 1)


def _rest_key(push: Push) -> str:
    """Under it is the time until which the service wants nothing more for this browser."""
    return f"push-rest:{push.subscription_id}"


def _retry_after(answer: "Response") -> timedelta:
    from requests.adapters import Retry

    try:
        seconds = Retry().parse_retry_after(answer.headers["Retry-After"])
    except Exception:  # It is missing, or is neither a number nor a date.
        return timedelta()
    return timedelta(seconds=min(seconds, common.STALE_AFTER.total_seconds()))


def _reason(answer: "Response") -> str:
    """Without anything long enough to be the browser's address or the site's token."""
    said = answer.headers.get("X-WNS-Error-Description") or answer.text[:2000]
    return re.sub(r"[\w%+/=.-]{28,}", "***", said).strip()[:300]
