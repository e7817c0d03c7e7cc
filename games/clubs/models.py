from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.core.ids import ID_LENGTH, random_id
from games.core.titles import LONGEST_TITLE

CODE_LENGTH = 6


def club_topic(club_id: str) -> str:
    return f"club:{club_id}"


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=random_id)
    name = models.CharField(_("name"), max_length=LONGEST_TITLE)
    owner = models.ForeignKey(User, models.PROTECT, related_name="clubs_owned")
    is_class = models.BooleanField(default=False)
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    # Whether the code lets anybody in.
    is_open = models.BooleanField(default=True)
    made_at = models.DateTimeField(auto_now_add=True)
    # A closed club is only read, and only by its leaders, until its owner reopens or erases it.
    is_closed = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.id}"

    @property
    def joining_path(self) -> str:
        return f"/join/{self.code}"


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="club_places")
    name = models.CharField(max_length=names.LONGEST)
    name_key = models.CharField(max_length=4 * names.LONGEST)
    is_leader = models.BooleanField(default=False)
    # They are no longer in the club. The row is kept so that a leader can put them back.
    is_removed = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="member_once"),
            models.UniqueConstraint(
                fields=["club", "name_key"], condition=Q(is_removed=False), name="one_name_a_club"
            ),
        ]

    def __str__(self) -> str:
        return self.name
