import json
from hashlib import sha256

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.core.ids import ID_LENGTH, random_id
from games.engines.puzzles.base import Found, Goal, Task
from games.ratings.glicko import Skill


class Puzzle(models.Model):
    """A position and a goal. No answer is stored: every try is worked out."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=random_id)
    # A digest of the position, so that none is stocked twice.
    key = models.CharField(max_length=32, unique=True)
    goal = models.CharField(max_length=12)
    seat = models.PositiveSmallIntegerField()
    view = models.JSONField()
    rating = models.PositiveSmallIntegerField()
    # The fingerprint of the word lists under which it was last found sound.
    sound_under = models.CharField(max_length=16)
    retired = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["goal", "rating"], condition=Q(retired=False), name="puzzles_open")
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/puzzles/{self.id}"

    @classmethod
    def of(cls, found: Found, sound_under: str) -> "Puzzle":
        key = sha256(json.dumps(found.task, sort_keys=True).encode()).hexdigest()[:32]
        return cls(key=key, rating=found.rating, sound_under=sound_under, **found.task._asdict())

    @property
    def task(self) -> Task:
        return Task(self.goal, self.seat, self.view)

    @property
    def kind(self) -> str:
        return "bulls" if self.goal == Goal.DEDUCE else "slovoboy"


class Attempt(models.Model):
    """A player's first try at a puzzle. Their latest one holds their rating."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    solved = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)
    before = models.FloatField()
    after = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_try")]
        indexes = [models.Index(fields=["user", "-id"], name="attempts_latest")]

    def __str__(self) -> str:
        return f"Attempt at {self.puzzle_id}"

    @property
    def skill(self) -> Skill:
        return Skill(self.after, self.deviation, self.volatility)


class DailyPuzzle(models.Model):
    day = models.DateField()
    kind = models.CharField(max_length=20)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="days")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "kind"], name="one_puzzle_a_day")]

    def __str__(self) -> str:
        return f"{self.kind} puzzle of {self.day}"


class Mined(models.Model):
    """One row: the games that ended up to then have been looked through."""

    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Mined until {self.until}"
