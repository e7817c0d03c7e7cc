from games.downtime import answers
from games.downtime.models import Outage
from games.notifications.kinds import NotificationKind
from games.notifications.models import Reminder

answers.records("notifications.Notification.made_at", "notifications.Subscription.made_at")
answers.leases(
    "notifications.Notification.mail_at",
    "notifications.Push.due_at",
    "notifications.DeliverySettings.mail_after",
)


@answers.moves("notifications.Reminder.due_at")
def move_reminders(outage: Outage) -> None:
    """One of a tournament's start stays with that start."""
    outage.move(Reminder.objects.exclude(kind=NotificationKind.TOURNAMENT_STARTING), "due_at")
