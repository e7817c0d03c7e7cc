"""Answers for the account's own tables, and for those of Django and allauth."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from accounts import names, signals
from accounts.models import PersonalKey, User
from accounts.visitors import give_up_name
from games.rules.base import Json

KEYS = ("accounts.Token.user", "account.EmailAddress.user", "admin.LogEntry.user")

# A guest has no address and no powers. Tokens stop with their account, and work again after a ban.
signals.leaves(signals.merged, *KEYS)
signals.leaves(signals.banned, *KEYS)


signals.leaves(signals.banned, "accounts.PersonalKey.user")  # It stops with the account too.


@signals.answers(signals.merged, "accounts.PersonalKey.user")
def retire_guest(guest: User, **signal: Any) -> None:
    PersonalKey.objects.filter(user=guest).delete()
    give_up_name(guest)


@signals.answers(signals.erased, *KEYS, "accounts.PersonalKey.user")
def erase(user: User, **signal: Any) -> None:
    PersonalKey.objects.filter(user=user).delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.tokens.all().delete()
    EmailAddress.objects.filter(user=user).delete()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    ).update(object_repr=names.ANONYMOUS)


@signals.exports
def export(user: User) -> Json:
    return {
        "name": user.username,
        "joined_at": user.date_joined,
        "preferences": user.preferences,
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "tokens": list(user.tokens.values("label", "created_at")),
    }
