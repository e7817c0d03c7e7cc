"""Web push: a row for each browser, claimed, sent and then deleted."""

import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from email.utils import parseaddr
from functools import partial
from hashlib import sha256
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.utils import timezone

from games.core.identity import site_name
from games.notifications import choosing, queries, quiet_hours, signals
from games.notifications.models import Push
from games.notifications.sending import common, keys

logger = logging.getLogger(__name__)

AT_ONCE = 16
TIMEOUT_SECONDS = 10
_UNREACHED = 0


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
        common.release_connection()
        with ThreadPoolExecutor(len(parcels)) as threads:
            # Each is recorded as it ends, so that one that hangs doesn't leave the rest in doubt.
            sending = {threads.submit(_post, parcel): parcel.push for parcel in parcels}
            for done in as_completed(sending):
                _record(sending[done], done.result())
    return len(found)


def _claim(push: Push) -> Parcel | None:
    now, news, user = timezone.now(), push.notification, push.subscription.user
    row, wishes = Push.objects.filter(pk=push.pk, due_at=push.due_at), queries.wishes_of(user)
    is_allowed = news.kind in wishes.pushed and choosing.is_push_service(push.subscription.endpoint)
    if not (is_allowed and user.is_active and common.is_still_news(news)):
        row.delete()
    elif (allowed_at := quiet_hours.next_allowed(wishes, now)) > now:
        row.update(due_at=allowed_at)
    elif row.update(due_at=now + common.LEASE):
        with common.in_language_of(wishes):
            said = {"title": site_name(), **news.as_json(), "url": settings.SITE_URL + news.url}
        answers: list[tuple[Any, Any]] = signals.pushing.send(None, user=user)
        for _receiver, more in answers:
            said |= more
        # A service or a browser that gets two of one topic keeps only the later.
        said["tag"] = sha256(news.url.encode()).hexdigest()[:32]
        headers = _signature(push.subscription.endpoint, wishes.origin) | {"Topic": said["tag"]}
        return Parcel(push, json.dumps(said, ensure_ascii=False), headers)
    return None


def _signature(endpoint: str, origin: str) -> dict[str, str]:
    site = urlsplit(settings.SITE_URL or origin)
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    claims = {
        "aud": f"https://{urlsplit(endpoint).netloc}",
        "sub": f"https://{site.hostname}" if site.scheme == "https" else f"mailto:{sender}",
        "exp": int(time.time()) + 12 * 3600,
    }
    return keys.signer().sign(claims)


def _post(parcel: Parcel) -> int:
    """The service's status."""
    from pywebpush import WebPusher  # It brings aiohttp, which no web process needs.

    device = parcel.push.subscription
    with requests.Session() as session:
        session.post = partial(session.post, allow_redirects=False)  # type: ignore[method-assign]
        try:
            pusher = WebPusher({"endpoint": device.endpoint, "keys": device.keys}, session)
            ttl = int(common.STALE_AFTER.total_seconds())
            answer = pusher.send(parcel.payload, parcel.headers, ttl, timeout=TIMEOUT_SECONDS)
        except Exception as error:
            # Its message would have the address, which is a key to the browser.
            logger.warning("Could not reach a push service: %s", type(error).__name__)
            return _UNREACHED
    return answer.status_code


def _record(push: Push, status: int) -> None:
    row = Push.objects.filter(pk=push.pk)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        push.subscription.delete()
    elif status in (_UNREACHED, HTTPStatus.TOO_MANY_REQUESTS) or status >= 500:
        row.update(
            due_at=timezone.now() + common.pause_after(push.failures), failures=push.failures + 1
        )
    else:
        if status >= 300:
            logger.warning("A push service refused a message with status %d", status)
        row.delete()
