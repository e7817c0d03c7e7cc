"""`notify` stores a row in its caller's transaction. Sockets hear of it after the commit, and
workers find what is to be pushed or mailed in the database, so a lost task only delays it."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.core import queueing
from games.core.sql import many
from games.downtime import uptime
from games.notifications import queries, quiet_hours
from games.notifications.models import Notification, Push, Reminder
from games.realtime import bus, presence
from games.realtime.feeds import players_changed
from games.realtime.socket import in_every_language
from games.rules.base import Json

KEPT_FOR = timedelta(days=60)
BATCH = 200


def notify(
    user: User,
    kind: str,
    data: Json | None = None,
    *,
    url: str,
    actor: User | None = None,
    delay: timedelta = timedelta(),
) -> None:
    """`delay` holds back push and mail, for what the player is likely to see in a moment anyway."""
    if not user.is_active:
        return
    now, delivery = timezone.now(), queries.delivery_of(user)
    devices = list(user.subscriptions.all()) if kind in delivery.pushed else []
    is_mailed = kind in delivery.mailed
    if (devices or is_mailed) and presence.is_at(user.pk, url):
        devices, is_mailed = [], False
    made = Notification.objects.create(
        user=user,
        kind=kind,
        url=url,
        actor=actor,
        data=data or {},
        made_at=now,
        mail_at=now + delay if is_mailed else None,
    )
    if devices:
        Push.objects.bulk_create(
            Push(notification=made, subscription=device, due_at=now + delay) for device in devices
        )
        queueing.queue("games.notifications.tasks.push", "slow")
    bus.publish_on_commit(
        bus.player_topic(user.pk), "notification", in_every_language(made.as_json)
    )


def remind(
    user: User,
    kind: str,
    at: datetime,
    data: Json | None = None,
    *,
    url: str,
    actor: User | None = None,
) -> None:
    due_at = quiet_hours.for_reminder(queries.delivery_of(user), at)
    Reminder.objects.create(
        user=user, kind=kind, url=url, actor=actor, data=data or {}, due_at=due_at
    )


def notify_soon(user_ids: Collection[int], kind: str, data: Json, *, url: str) -> None:
    """For a crowd: a worker tells each of them, so that the caller needn't."""
    now = timezone.now()
    Reminder.objects.bulk_create(
        Reminder(user_id=user_id, kind=kind, url=url, data=data, due_at=now) for user_id in user_ids
    )


def settle(url: str, kinds: Collection[str], user: User | None = None) -> None:
    """What was said about this page, to this player or to anybody, no longer applies."""
    about: Json = {"url": url, "kind__in": kinds} | ({"user": user} if user else {})
    # First: a reminder that is being made just now is locked, and is then among those below.
    Reminder.objects.filter(**about).delete()
    _mark_read(Notification.objects.filter(**about))


def read(user: User, ids: Collection[int] | None = None) -> None:
    own = user.notifications.all()
    _mark_read(own if ids is None else own.filter(pk__in=ids))


def read_by_looking(places: presence.Places, kinds: Collection[str]) -> None:
    """These players have these pages in view, and so have seen what those kinds would tell them."""
    pages = {(user_id, topic) for user_id, topic in places if topic.startswith("/")}
    urls = many({url for _user_id, url in pages})
    unread = Notification.objects.filter(url__in=urls, kind__in=kinds, read=False)
    if seen := [row[0] for row in unread.values_list("pk", "user", "url") if row[1:] in pages]:
        _mark_read(Notification.objects.filter(pk__in=seen))


def make_due_reminders() -> int:
    """Returns how many, which is 0 once none is due."""
    due = Reminder.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    ids = list(due.values_list("pk", flat=True)[:BATCH])
    for pk in ids:
        with transaction.atomic():
            if one := Reminder.objects.select_for_update().filter(pk=pk).first():
                notify(one.user, one.kind, one.data, url=one.url, actor=one.actor)
                one.delete()
    return len(ids)


def purge() -> None:
    old = Notification.objects.filter(made_at__lt=uptime.ago(KEPT_FOR))
    while ids := list(old.values_list("pk", flat=True)[: 10 * BATCH]):
        Notification.objects.filter(pk__in=ids).delete()


def _mark_read(notifications: QuerySet[Notification]) -> None:
    unread = dict(notifications.filter(read=False).values_list("pk", "user"))
    if unread:
        Notification.objects.filter(pk__in=unread).update(read=True, mail_at=None)
    players_changed(*set(unread.values()))
