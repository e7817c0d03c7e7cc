from datetime import UTC, datetime

from django.db import models

from accounts.models import User

NEVER = datetime(9000, 1, 1, tzinfo=UTC)
BEST_FIRST = ("sort_key", "reached_at", "user_id")


class Standing(models.Model):
    """A player's row on a leaderboard. It is derived from the games, and can be rebuilt."""

    board = models.CharField(max_length=20)
    user = models.ForeignKey(User, models.CASCADE, related_name="standings", db_index=False)
    value = models.FloatField()
    # The games behind a rating or a mean, or the turns that a win over the computer took.
    count = models.PositiveIntegerField(default=0)
    # Of a rating, as its last game left it.
    provisional = models.BooleanField(default=False)
    # Lower is better on every board.
    sort_key = models.FloatField()
    reached_at = models.DateTimeField()
    # The row drops off the board then, unless the player plays again.
    lapses_at = models.DateTimeField(default=NEVER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "board"], name="one_row_a_board")]
        # It holds all that a rank is counted from, so counting reads no table.
        indexes = [
            models.Index(
                fields=["board", "sort_key", "reached_at", "user", "lapses_at"],
                name="standings_best_first",
            )
        ]

    def __str__(self) -> str:
        return f"{self.board} {self.value:g}"
