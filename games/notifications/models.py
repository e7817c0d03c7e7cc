from datetime import tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Token, User, translated
from games.clubs.naming import Names
from games.notifications.kinds import NotificationKind, text_of
from games.rules.base import Json

LONGEST_ENDPOINT = 1000


class Notification(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=24)
    # The page that it is about. Those that no longer apply are found by it.
    url = models.CharField(max_length=200, db_index=True)
    # Whose doing it is.
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # With `club` and `alias` where those bear on what the actor is called.
    data = models.JSONField(default=dict)
    made_at = models.DateTimeField(db_index=True)
    read = models.BooleanField(default=False)
    # When to try to mail it; null if it isn't to be mailed, or has been.
    mail_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "-id"], name="notifications_newest"),
            models.Index(fields=["user"], condition=Q(read=False), name="notifications_unread"),
            models.Index(
                fields=["mail_at"], condition=Q(mail_at__isnull=False), name="notifications_to_mail"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for player {self.user_id}"

    @cached_property
    def names(self) -> Names:
        return Names(self.user_id)

    @property
    def text(self) -> str:
        name = self.names.of(self.actor, self.data.get("club"), self.data.get("alias", ""))
        return text_of(self.kind, self.data, translated(name))

    def as_json(self) -> Json:
        return {
            "id": self.pk,
            "kind": self.kind,
            "text": self.text,
            "url": self.url,
            "read": self.read,
            "at": self.made_at.isoformat(),
        }


class Reminder(models.Model):
    """A notification to be made later, unless it has stopped applying by then."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=24)
    url = models.CharField(max_length=200, db_index=True)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    data = models.JSONField(default=dict)
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.kind} reminder for player {self.user_id}"


class DeliverySettings(models.Model):
    """How a player wants to be told. One who has no row has the defaults."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="delivery")
    # Subscribing a device asks for every kind, and so these are exceptions. Mail is asked for by
    # kind.
    not_pushed = models.JSONField(default=list)
    mailed = models.JSONField(default=list)
    quiet_hours = models.BooleanField(default=True)
    # As the player's browser last said: a worker has no request to ask.
    time_zone = models.CharField(max_length=64, default="")
    language = models.CharField(max_length=8, default="")
    origin = models.CharField(max_length=300, default="")
    # No mail goes before then. It is also the lease of a worker that is sending one.
    mail_after = models.DateTimeField(null=True)
    mail_failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Delivery settings of player {self.user_id}"

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()

    @property
    def pushed(self) -> list[str]:
        return [kind for kind in NotificationKind.values if kind not in self.not_pushed]


class Subscription(models.Model):
    """A browser that takes web push."""

    user = models.ForeignKey(User, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    keys = models.JSONField()
    # It ends with whichever made it: a browser's session, or a token.
    device = models.CharField(max_length=32, default="", db_index=True)
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Push(models.Model):
    """A notification on its way to one browser. The row goes once it has been sent."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="+")
    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Push {self.pk}"


class PushKey(models.Model):
    """One row: the key by which push services know this site. Every process needs the same one."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The site's push key"
