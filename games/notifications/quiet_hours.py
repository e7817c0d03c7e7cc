"""Nothing is sent at night, by the player's own clock."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from games.notifications.models import DeliverySettings

NIGHT, MORNING, EVENING = time(22), time(8), time(21, 30)


def next_allowed(delivery: DeliverySettings, at: datetime) -> datetime:
    """That moment, or the morning after it."""
    morning = _morning_after(delivery, at)
    return morning or at


def for_reminder(delivery: DeliverySettings, at: datetime) -> datetime:
    """That moment, or the evening before it if that is still to come."""
    if morning := _morning_after(delivery, at):
        evening = datetime.combine(morning.date() - timedelta(days=1), EVENING, morning.tzinfo)
        return evening if evening > timezone.now() else at
    return at


def _morning_after(delivery: DeliverySettings, at: datetime) -> datetime | None:
    """None unless it is night then."""
    zone = delivery.zone
    local = at.astimezone(zone)
    if not delivery.quiet_hours or MORNING <= local.time() < NIGHT:
        return None
    return datetime.combine(local.date() + timedelta(days=local.time() >= NIGHT), MORNING, zone)
