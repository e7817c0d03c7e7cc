import re
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names

_GIVEN_NAME = re.compile(rf"(?:{names.GUEST}|Guest)-(\d+)", re.IGNORECASE)


_GIVEN_NAMES = {names.PUPIL: _("Pupil"), names.GUEST: _("Guest"), names.ANONYMOUS: _("Anonymous")}


def translated(name: str) -> str:
    """A name that the site gave, in the reader's language. Nobody can choose one of these."""
    if given := _GIVEN_NAME.fullmatch(name):
        return gettext("Guest-%(number)s") % {"number": given[1]}
    return str(_GIVEN_NAMES.get(name, name))


class NameKeyField(models.CharField):
    """Holds the folded name: neither SQLite nor PostgreSQL's C locale folds Cyrillic itself."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = names.name_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        """The player of this name, in any letter case, if there is one."""
        if not name.isprintable():
            return self.none()
        found = self.filter(name_key=names.name_key(name))
        given = _GIVEN_NAME.fullmatch(name.strip())
        if given and not found.exists():  # A guest's name, as English pages show it.
            return self.filter(name_key=names.name_key(f"{names.GUEST}-{given[1]}"))
        return found

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractBaseUser, PermissionsMixin):
    """A player: registered, or a guest.

    A banned player is inactive. So is a deleted one, whose row stays, emptied, because the
    opponents' games and ratings refer to it.
    """

    username = models.CharField(_("name"), max_length=names.LONGEST, unique=True)
    name_key = NameKeyField(max_length=4 * names.LONGEST, unique=True, editable=False)
    email = models.EmailField(_("e-mail"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    # A guest who is or was in a class, of whom the rest of the site learns nothing.
    is_pupil = models.BooleanField(default=False, db_default=False, editable=False)
    # How often a guest has been signed out of every device. Their sessions hold the count.
    sign_outs = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    is_bot = models.BooleanField(_("bot"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    is_deleted = models.BooleanField(_("deleted"), default=False)
    is_staff = models.BooleanField(_("can open the admin"), default=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    preferences = models.JSONField(default=dict, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """The name that anybody may know. `games.clubs.naming` has those for particular readers."""
        if self.is_deleted:
            return names.ANONYMOUS
        return names.PUPIL if self.is_pupil else self.username

    @property
    def has_chosen_name(self) -> bool:
        return not (self.is_guest and _GIVEN_NAME.fullmatch(self.username))

    @property
    def shown_name(self) -> str:
        return translated(self.name)

    @property
    def mark(self) -> str:
        """Tells what a browser keeps for this player from another's, and says nothing else."""
        # Not by the secret key, or changing that would part everybody from what they keep.
        return salted_hmac("pupil", str(self.pk), str(self.date_joined.timestamp())).hexdigest()[
            :12
        ]

    @property
    def has_profile(self) -> bool:
        return not (self.is_deleted or self.is_pupil)


class Token(models.Model):
    """A key to the API. Only its digest is stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class PersonalKey(models.Model):
    """Opens a guest's games on another device. It is kept as it is, to be shown again."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="personal_key")
    code = models.CharField(max_length=20, unique=True)
    # A pupil's card is kept by their class's leaders. Any other key is the guest's own.
    is_card = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"Personal key of player {self.user_id}"

    def get_absolute_url(self) -> str:
        return f"/key/{self.code}"
