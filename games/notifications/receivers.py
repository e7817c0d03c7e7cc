from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import signals
from accounts.models import User
from games.notifications import devices, queries
from games.notifications.models import DeliverySettings, Notification, Reminder
from games.rules.base import Json

KEYS = [
    f"notifications.{key}"
    for key in (
        *("Notification.user", "Notification.actor", "Reminder.user", "Reminder.actor"),
        *("DeliverySettings.user", "Subscription.user"),
    )
]


@receiver(user_logged_out)
def forget_device(request: HttpRequest, **signal: Any) -> None:
    devices.forget_device(request)


@receiver([password_changed, password_reset])
def forget_other_devices(request: HttpRequest, user: User, **signal: Any) -> None:
    devices.forget_other_devices(request, user)


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    for model in (Notification, Reminder):
        model.objects.filter(user__in=[guest, user], actor__in=[guest, user]).delete()
        model.objects.filter(user=guest).update(user=user)
        model.objects.filter(actor=guest).update(actor=user)
    guest.subscriptions.exclude(token=None).delete()
    guest.subscriptions.update(user=user)
    if not DeliverySettings.objects.filter(user=user).exists():
        DeliverySettings.objects.filter(user=guest).update(user=user)


@signals.answers(signals.banned, *KEYS)
def stop_pushing(user: User, **signal: Any) -> None:
    user.subscriptions.all().delete()


@signals.answers(signals.erased, *KEYS)
def erase(user: User, **signal: Any) -> None:
    """What others were told of them now names nobody, as the account does."""
    for model in (Notification, Reminder, DeliverySettings):
        model.objects.filter(user=user).delete()
    for each in Notification.objects.filter(actor=user, data__has_key="alias"):
        del each.data["alias"]
        each.save(update_fields=["data"])


@signals.exports
def export(user: User) -> Json:
    delivery = queries.delivery_of(user)
    return {
        "notifications": [each.as_json() for each in queries.named(user.notifications.all())],
        "notification_settings": {
            "push": delivery.pushed,
            "mail": delivery.mailed,
            "quiet_hours": delivery.quiet_hours,
            "time_zone": delivery.time_zone,
        },
        "push_subscriptions": list(user.subscriptions.values("endpoint", "made_at")),
    }
