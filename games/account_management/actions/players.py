"""Banning, marking and deleting players."""

from django.db import transaction

from accounts import signals
from accounts.models import User
from games.account_management.actions.locking import lock_with_games
from games.realtime.socket import dismiss_player


@transaction.atomic
def ban(user: User) -> None:
    """Sessions and tokens stop with the account, and work again if the ban is lifted."""
    signals.withdrawing.send(None, user=user, heir=None)
    lock_with_games(user)
    # Before their games end, so that their pages don't tell them that they have resigned.
    dismiss_player(user.pk, None if user.is_deleted else "banned")
    signals.banned.send(None, user=user)
    _set(user, is_active=False)


def unban(user: User) -> None:
    if not user.is_deleted:
        _set(user, is_active=True)


def mark_as_bot(user: User, is_bot: bool) -> None:
    _set(user, is_bot=is_bot)


@transaction.atomic
def delete(user: User) -> None:
    """Empty the account. Its row stays, because opponents' games and ratings refer to it."""
    signals.withdrawing.send(None, user=user, heir=None)
    lock_with_games(user)
    # Before the games end, so that their last snapshots already lack the name.
    user.username = f"~{user.pk}"  # Nobody can register a name of this shape.
    user.email, user.preferences, user.last_login = "", {}, None
    user.is_deleted, user.is_staff, user.is_superuser = True, False, False
    user.set_unusable_password()
    user.save()
    ban(user)
    signals.erased.send(None, user=user)


@transaction.atomic
def _set(user: User, **marks: bool) -> None:
    """Change what decides whether the player is on the leaderboards."""
    for name, value in marks.items():
        setattr(user, name, value)
    user.save(update_fields=list(marks))
    signals.marked.send(None, user=user)
