from django.db import models

from accounts.models import User


class Friendship(models.Model):
    """Two friends have two rows, one each way."""

    user = models.ForeignKey(User, models.CASCADE, related_name="friendships", db_index=False)
    friend = models.ForeignKey(User, models.CASCADE, related_name="befriended")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "friend"], name="friends_once")]

    def __str__(self) -> str:
        return f"Players {self.user_id} and {self.friend_id}"


class FriendRequest(models.Model):
    """It outlasts its answer by a week, so that asking again and again can be limited."""

    author = models.ForeignKey(User, models.CASCADE, related_name="requests_sent", db_index=False)
    to = models.ForeignKey(User, models.CASCADE, related_name="requests_received")
    is_open = models.BooleanField(default=True)
    made_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["author", "to"], name="requests_by_pair")]

    def __str__(self) -> str:
        return f"Player {self.author_id} asks {self.to_id}"


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"Player {self.user_id} blocks {self.blocked_id}"
