from django.db import models

from accounts.models import User


class Comparison(models.Model):
    """One player came to a day's word by another's shared result. Each sees the other's score for
    that day and no other, since the link may have been posted anywhere."""

    day = models.DateField()
    sharer = models.ForeignKey(User, models.CASCADE, related_name="+")
    follower = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "sharer", "follower"], name="compared_once")
        ]

    def __str__(self) -> str:
        return f"Players {self.sharer_id} and {self.follower_id} on {self.day}"


class DailyReminder(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    # By the player's own clock.
    hour = models.PositiveSmallIntegerField()
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Daily reminder of player {self.user_id}"
