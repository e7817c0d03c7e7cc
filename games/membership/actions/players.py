"""Banning, marking and deleting players."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts import names
from accounts.models import User
from games.guestbook.models import Entry
from games.leaderboards import actions as leaderboards
from games.lobby import actions as lobby
from games.membership.actions.locking import lock_with_games, seat_in
from games.play.actions import resign_seat
from games.play.models import Notebook
from games.realtime.socket import dismiss_player


@transaction.atomic
def ban(user: User) -> None:
    """Sessions and tokens stop with the account, and work again if the ban is lifted."""
    lobby.withdraw_all(user)
    for match in lock_with_games(user):
        resign_seat(match, seat_in(match, user))
    _set(user, is_active=False)
    dismiss_player(user.pk)


def unban(user: User) -> None:
    if not user.is_deleted:
        _set(user, is_active=True)


def mark_as_bot(user: User, is_bot: bool) -> None:
    _set(user, is_bot=is_bot)


@transaction.atomic
def delete(user: User) -> None:
    """Empty the account. Its row stays, because opponents' games and ratings refer to it."""
    lobby.withdraw_all(user)
    lock_with_games(user)
    # Before the games end, so that their last snapshots already lack the name.
    user.username = f"~{user.pk}"  # Nobody can register a name of this shape.
    user.email, user.preferences, user.last_login = "", {}, None
    user.is_deleted, user.is_staff, user.is_superuser = True, False, False
    user.set_unusable_password()
    user.save()
    ban(user)

    user.groups.clear()
    user.user_permissions.clear()
    user.tokens.all().delete()
    EmailAddress.objects.filter(user=user).delete()
    Notebook.objects.filter(seat__user=user).delete()
    Entry.objects.filter(author=user).delete()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    ).update(object_repr=names.ANONYMOUS)


@transaction.atomic
def _set(user: User, **marks: bool) -> None:
    """Change what decides whether the player is on the leaderboards."""
    for name, value in marks.items():
        setattr(user, name, value)
    user.save(update_fields=list(marks))
    leaderboards.refresh([user.pk])
