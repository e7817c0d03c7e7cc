from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games.notifications.models import DeliverySettings, Notification

PAGE = 30


class Page(NamedTuple):
    items: list[Notification]
    next_before: int | None


def delivery_of(user: User) -> DeliverySettings:
    return DeliverySettings.objects.filter(user=user).first() or DeliverySettings(user=user)


def unread(user: User) -> int:
    return user.notifications.filter(read=False).count()


def named(own: QuerySet[Notification]) -> list[Notification]:
    """One player's, who reads the same names in all of them."""
    found = list(own.select_related("actor"))
    for each in found:
        each.names = found[0].names
    return found


def page(user: User, before: int | None = None) -> Page:
    newest = user.notifications.order_by("-pk")
    found = named((newest.filter(pk__lt=before) if before else newest)[: PAGE + 1])
    return Page(found[:PAGE], found[PAGE - 1].pk if len(found) > PAGE else None)


def confirmed_address(user: User) -> str | None:
    addresses = user.emailaddress_set.filter(verified=True)  # type: ignore[attr-defined]
    return addresses.order_by("-primary").values_list("email", flat=True).first()
