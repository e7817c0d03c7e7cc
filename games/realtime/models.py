from django.db import models
from django.utils import timezone

from accounts.models import User


class PresenceQuerySet(models.QuerySet["Presence"]):
    def at(self, topic: object) -> "PresenceQuerySet":
        """Those who are there now. The topic may be an expression."""
        return self.filter(topic=topic, until__gt=timezone.now())


class Presence(models.Model):
    """A player is somewhere: on the site, in the lobby, at a game or on a club's page.

    A socket can vanish without a word, so this is a lease, which their web process keeps renewing.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=40)
    until = models.DateTimeField()

    objects = PresenceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "user"], name="present_once")]

    def __str__(self) -> str:
        return f"Player {self.user_id} at {self.topic}"
