"""A reminder at the same hour each day, which comes only if the word is still to be played."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import days
from games.core.refusals import Refusal
from games.daily.models import DailyReminder
from games.notifications import queries as notifications
from games.notifications.actions import notify, settle
from games.notifications.kinds import NotificationKind
from games.notifications.quiet_hours import MORNING, NIGHT
from games.play.models import Seat

URL = "/daily"
HOURS, USUAL_HOUR = range(MORNING.hour, NIGHT.hour), 19
# Whoever has stayed away this long is left in peace, until they play again.
PATIENCE = timedelta(days=14)
BATCH = 1000


def hour_of(user: User) -> int | None:
    return DailyReminder.objects.filter(user=user).values_list("hour", flat=True).first()


def can_reach(user: User) -> bool:
    """With the site closed."""
    delivery, kind = notifications.delivery_of(user), NotificationKind.DAILY_WORD
    is_pushed = kind in delivery.pushed and user.subscriptions.exists()
    return is_pushed or (kind in delivery.mailed and bool(notifications.confirmed_address(user)))


def choose(user: User, hour: int | None) -> None:
    """None turns it off."""
    if hour is None:
        DailyReminder.objects.filter(user=user).delete()
    elif hour in HOURS:
        fields = {"hour": hour, "due_at": _next_time(user, hour)}
        DailyReminder.objects.update_or_create(user=user, defaults=fields)
    else:
        message = _("Choose an hour from %(first)d to %(last)d.")
        raise Refusal("bad_request", message % {"first": HOURS[0], "last": HOURS[-1]})


def send_due() -> None:
    due = DailyReminder.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for user_id in list(due.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            if reminder := due.select_for_update().filter(pk=user_id).first():
                _send(reminder)


def withdraw(user: User) -> None:
    settle(URL, [NotificationKind.DAILY_WORD], user)


def _send(reminder: DailyReminder) -> None:
    user, today = reminder.user, days.today()
    # After a night with the site off, it was for another word.
    is_todays = reminder.due_at >= days.end_of(today - days.ONE_DAY)
    lately = dict(
        Seat.objects.filter(user=user, day__gte=today - PATIENCE).values_list("day", "result")
    )
    withdraw(user)
    if is_todays and lately and not lately.get(today):
        notify(user, NotificationKind.DAILY_WORD, url=URL)
    reminder.due_at = _next_time(user, reminder.hour)
    reminder.save()


def _next_time(user: User, hour: int) -> datetime:
    zone = notifications.delivery_of(user).zone
    now = timezone.now().astimezone(zone)
    return datetime.combine(now.date() + timedelta(days=now.hour >= hour), time(hour), zone)
