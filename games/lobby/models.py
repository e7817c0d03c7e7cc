from datetime import datetime, timedelta

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.timezone import now

from accounts.models import User
from games.core.ids import ID_LENGTH, random_id
from games.play.models import StoredTerms
from games.play.terms import Terms
from games.realtime.models import Presence

CHALLENGE_LIFE, SLOW_CHALLENGE_LIFE = timedelta(hours=24), timedelta(days=7)
# Topics. An invitation's page counts as the lobby.
LOBBY, SEEKING = "lobby", "seeking"


def challenge_topic(challenge_id: str) -> str:
    return f"challenge:{challenge_id}"


def challenge_expiry() -> datetime:
    return timezone.now() + CHALLENGE_LIFE


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> "ChallengeQuerySet":
        return self.filter(closed_at__isnull=True, expires_at__gt=timezone.now())

    def listed(self) -> "ChallengeQuerySet":
        author_is_here = Exists(Presence.objects.at(LOBBY).filter(user=OuterRef("author")))
        return self.open().filter(Q(needs_presence=False) | author_is_here, in_lobby=True)


class Challenge(StoredTerms):
    """An offer to play: in the lobby, to one player if it names one, or else by link."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=random_id)
    author = models.ForeignKey(User, models.CASCADE, related_name="challenges")
    to = models.ForeignKey(User, models.CASCADE, null=True, related_name="challenges_received")
    in_lobby = models.BooleanField(default=False, db_default=False)
    # A word that any number of players may try. Accepting leaves it open, and it is `sealed` until
    # it has closed and the last of them has finished.
    many = models.BooleanField(default=False, db_default=False)

    seat = models.PositiveSmallIntegerField(null=True)
    # May hold a secret.
    setup = models.JSONField(null=True)
    # The author's, as shown beside a rated challenge.
    rating = models.IntegerField(null=True)
    provisional = models.BooleanField(default=False)

    made_at = models.DateTimeField(default=now)
    expires_at = models.DateTimeField(default=challenge_expiry)
    # A live challenge whose author has had it on a page is listed only while they are in the lobby.
    needs_presence = models.BooleanField(default=False, db_default=False)
    closed_at = models.DateTimeField(null=True, db_index=True)
    declined = models.BooleanField(default=False, db_default=False)
    game_id = models.CharField(max_length=ID_LENGTH, default="")

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["club"], condition=Q(club__isnull=False), name="words_of_clubs"),
            models.Index(fields=["expires_at"], condition=Q(sealed=True), name="words_sealed"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/challenges/{self.id}"

    @property
    def terms(self) -> Terms:
        return Terms.of(self, seat=self.seat, setup=self.setup)

    @property
    def has_free_clock(self) -> bool:
        """Whether its author may change the clock: nobody was offered it by name or in a list."""
        return not (self.rated or self.in_lobby or self.to_id or self.terms.kind.is_solo)

    @property
    def state(self) -> str:
        if self.game_id:
            return "accepted"
        if self.closed_at:
            return "cancelled"
        return "expired" if self.expires_at <= timezone.now() else "open"


class Seek(models.Model):
    """A player's place in the queue for quick pairing. It counts while they are present."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="seek")
    kind = models.CharField(max_length=20)
    rating = models.FloatField()
    since = models.DateTimeField()
    # Set by the pairing, for the player's sockets to find.
    game_id = models.CharField(max_length=ID_LENGTH, default="")

    def __str__(self) -> str:
        return f"{self.kind} seek of player {self.user_id}"
