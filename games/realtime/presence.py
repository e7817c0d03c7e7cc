"""Who is where. A game's clock, the lobby, a club and notifications all ask here."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from games.core.sql import many
from games.realtime.models import Presence

SITE = "site"
# Long enough for a reload, or for a socket to come back through another process.
LEASE = timedelta(seconds=8)

Places = Collection[tuple[int, str]]
"""Each is a player's id and a topic."""

seen = Signal()
"""`places`: sockets have these players there. It is sent as they come, and every few seconds."""


def report(places: Places) -> None:
    """A web process's word on its sockets."""
    renew(places)
    seen.send(None, places=places)


@transaction.atomic
def renew(places: Places, lease: timedelta = LEASE) -> None:
    until = timezone.now() + lease
    users, topics = (many(set(column)) for column in zip(*places, strict=True))
    # Locked in one order, since two processes may have sockets of the same players.
    rows = Presence.objects.filter(user__in=users, topic__in=topics).order_by("pk")
    stored = {
        row[1:]: row[0] for row in rows.select_for_update().values_list("pk", "user", "topic")
    }
    known = [stored[place] for place in places if place in stored]
    Presence.objects.filter(pk__in=many(known)).update(until=until)
    if new := sorted(place for place in places if place not in stored):
        # A player may have been merged away, banned or deleted since their socket opened.
        active = set(User.objects.filter(pk__in=users, is_active=True).values_list("pk", flat=True))
        Presence.objects.bulk_create(
            [Presence(user_id=pk, topic=topic, until=until) for pk, topic in new if pk in active],
            ignore_conflicts=True,
        )


def leave(user_id: int, topic: str) -> None:
    Presence.objects.filter(user=user_id, topic=topic).delete()


def is_at(user_id: int, topic: str) -> bool:
    return Presence.objects.at(topic).filter(user=user_id).exists()


def among(user_ids: Collection[int], topic: str) -> set[int]:
    here = Presence.objects.at(topic).filter(user__in=many(user_ids))
    return set(here.values_list("user", flat=True))


def last_seen(topic: str) -> datetime | None:
    until = Presence.objects.filter(topic=topic).aggregate(last=Max("until"))["last"]
    return until and until - LEASE


def purge() -> None:
    Presence.objects.filter(until__lt=timezone.now() - timedelta(minutes=1)).delete()
