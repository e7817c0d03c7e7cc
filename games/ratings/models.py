from datetime import datetime

from django.db import models

from accounts.models import User
from games.ratings import glicko


class Rating(models.Model):
    """A player's rating in one kind of game, as their last rated game left it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    kind = models.CharField(max_length=20)
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    games = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_rating_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} {self.rating:.0f}"

    def skill_at(self, moment: datetime) -> glicko.Skill:
        skill = glicko.Skill(self.rating, self.deviation, self.volatility)
        return glicko.after_idling(skill, moment - self.played_at)


class RatingChange(models.Model):
    """What one game did to one player's rating."""

    user = models.ForeignKey(User, models.CASCADE, related_name="rating_changes", db_index=False)
    opponent = models.ForeignKey(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    game_id = models.CharField(max_length=12)
    before = models.FloatField()
    after = models.FloatField()
    # Of the rating after; null where it wasn't recorded.
    provisional = models.BooleanField(null=True)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game_id", "user"], name="rated_once")]
        indexes = [models.Index(fields=["user", "at"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.before:.0f} → {self.after:.0f}"
