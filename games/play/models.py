from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.clubs.models import Club
from games.core.ids import ID_LENGTH, random_id

# Between people, a turn this long, or one with no clock, makes a slow game.
SLOW_SECONDS = 3600


def game_topic(game_id: str) -> str:
    """The address of its page, so that a notification can ask who is looking at that."""
    return f"/games/{game_id}"


def offer_topic(game_id: str) -> str:
    """Where whoever offers a rematch is present, even with the game out of view."""
    return f"rematch:{game_id}"


class Source(models.TextChoices):
    """Where a game came from. Those from before this was recorded have none."""

    PLAYER = "player"
    LOBBY = "lobby"
    CHALLENGE = "challenge"
    TOURNAMENT = "tournament"
    CLUB = "club"
    LOCAL = "local"


class Uncounted(models.TextChoices):
    """Why a game moves no rating or leaderboard, where its player might expect it to."""

    PAIR_LIMIT = "pair_limit"
    GUEST = "guest"
    TERMS = "terms"
    ASSISTED = "assisted"


EARNED = Q(game__assisted=False) & ~Q(game__source=Source.LOCAL)
"""Seats whose result says something of a player: not practice, nor on a device's word alone."""


class StoredTerms(models.Model):
    """The columns that hold a `Terms`, in a game and in an offer of one."""

    kind = models.CharField(_("kind"), max_length=20)
    turn_seconds = models.PositiveIntegerField(_("seconds a turn"), default=0)
    rated = models.BooleanField(_("rated"), default=False)
    public = models.BooleanField(_("public"), default=True)
    wait = models.BooleanField(default=False, db_default=False)
    source = models.CharField(max_length=12, choices=Source, default="", db_default="")
    source_id = models.CharField(max_length=ID_LENGTH, default="", db_default="")
    assisted = models.BooleanField(default=False, db_default=False)
    binding = models.BooleanField(default=False, db_default=False)
    polite = models.BooleanField(default=False, db_default=False)
    sealed = models.BooleanField(default=False, db_default=False)
    members_only = models.BooleanField(default=False, db_default=False)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+", db_index=False)

    class Meta:
        abstract = True


class Game(StoredTerms):
    """A game is its setup and its moves; its state is found by replaying them.

    `setup` and `moves` hold secrets. Whatever leaves the server comes from a view of the rules.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=random_id)
    rules_version = models.PositiveSmallIntegerField()
    setup = models.JSONField()
    moves = models.JSONField(default=list)
    resigned_by = models.PositiveSmallIntegerField(null=True)
    version = models.PositiveIntegerField(default=1)

    ranked = models.BooleanField(_("counts on leaderboards"), default=False)
    uncounted = models.CharField(max_length=12, choices=Uncounted, default="", db_default="")
    # It began from a turn of another game. Such a game is assisted too, with or without a hint.
    played_on = models.BooleanField(default=False, db_default=False)
    day = models.DateField(_("word of the day"), null=True)
    setter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="words_set")

    turn = models.PositiveSmallIntegerField(null=True)
    # Set only while a person's clock runs.
    deadline = models.DateTimeField(null=True)
    # When the sweep steps in if nothing happens first. Once the game is over, only a slow offer of
    # a rematch falls due.
    due_at = models.DateTimeField(null=True)
    # The seats that have yet to open a game made with `wait`.
    waiting_for = models.JSONField(default=list)
    # Its clock against the computer runs, or its offer of a rematch stands, only while the player
    # is present.
    needs_presence = models.BooleanField(default=False, db_default=False)
    # What was left of the turn when its clock was paused.
    time_left = models.DurationField(null=True)

    winner = models.PositiveSmallIntegerField(_("winning seat"), null=True)
    reason = models.CharField(_("ending"), max_length=12, default="")
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)

    rematch_offers = models.JSONField(default=list)
    rematch_id = models.CharField(max_length=ID_LENGTH, default="")

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="games_due"),
            models.Index(fields=["started_at"], name="games_by_start"),
            models.Index(fields=["club"], condition=Q(club__isnull=False), name="games_of_clubs"),
            models.Index(
                fields=["id"], condition=Q(needs_presence=True), name="games_needing_presence"
            ),
            models.Index(
                fields=["started_at"],
                condition=Q(
                    ended_at__isnull=True, public=True, turn_seconds__range=(1, SLOW_SECONDS - 1)
                ),
                name="games_live",
            ),
            models.Index(
                fields=["ended_at"],
                condition=Q(ended_at__isnull=False, public=True),
                name="games_just_ended",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}"

    @property
    def is_earned(self) -> bool:
        return not self.assisted and self.source != Source.LOCAL

    @property
    def has_rematch(self) -> bool:
        return not self.binding and self.source != Source.LOCAL

    @property
    def turn_length(self) -> timedelta:
        return timedelta(seconds=self.turn_seconds)


class Result(models.TextChoices):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    ABORTED = "aborted"


class Seat(models.Model):
    """One side of a game: a person, or the computer at a level. Ids grow with the start time."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats", db_index=False)
    level = models.PositiveSmallIntegerField(null=True)
    # The computer's opponent, where its level alone doesn't say which.
    opponent = models.CharField(max_length=20, default="", db_default="")
    # The name that the player gave to whoever set this word, for their table of results.
    alias = models.CharField(max_length=names.LONGEST, default="", db_default="")
    # Copied from the game, so that a player's history and statistics need no join.
    kind = models.CharField(max_length=20)
    # Set on a player's one attempt at that day's word.
    day = models.DateField(null=True)

    # Empty while the game runs.
    result = models.CharField(max_length=8, choices=Result, default="")
    turns = models.PositiveSmallIntegerField(default=0)
    # In a class's game: what the player tried and the dictionary didn't know, for the teacher.
    refused_words = models.TextField(default="", db_default="")

    # As shown beside the name: rounded, and from before the game.
    rating = models.IntegerField(null=True)
    provisional = models.BooleanField(default=False)
    rating_change = models.IntegerField(null=True)
    provisional_after = models.BooleanField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["day", "user"], condition=Q(day__isnull=False), name="one_attempt_a_day"
            ),
        ]
        indexes = [
            models.Index(fields=["user", "-id"], name="seats_history"),
            models.Index(fields=["user"], condition=Q(result=""), name="seats_running"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.game_id}"


class Notebook(models.Model):
    """A player's private marks."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="notebook")
    marks = models.JSONField()

    def __str__(self) -> str:
        return f"Notebook of seat {self.seat_id}"


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    # Null until a worker has finished.
    result = models.JSONField(null=True)
    queued_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class Deal(models.Model):
    """A setup dealt ahead of time, so that no player waits for a fair one."""

    kind = models.CharField(max_length=20)
    setup = models.JSONField()

    def __str__(self) -> str:
        return f"{self.kind} deal {self.pk}"


class DailyWord(models.Model):
    day = models.DateField(primary_key=True)
    secret = models.CharField(max_length=5)
    # No secret comes twice in one cycle.
    cycle = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.day.isoformat()


class Heartbeat(models.Model):
    """When a part of the site was last known to be working."""

    part = models.CharField(primary_key=True, max_length=10)
    at = models.DateTimeField()
    # Slow turns have been given back the time that was lost up to then.
    made_up_at = models.DateTimeField(null=True)
    # Which address the probe's is for.
    address = models.TextField(default="", db_default="")

    def __str__(self) -> str:
        return self.part
