"""Each change to a pair locks both players, so two who ask each other at once become friends."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_players
from accounts.models import User
from games.core import limits
from games.core.refusals import Refusal
from games.downtime import uptime
from games.notifications.actions import notify, settle
from games.notifications.kinds import NotificationKind
from games.social import queries, signals
from games.social.models import Block, FriendRequest, Friendship

REQUESTS_WINDOW = timedelta(days=7)


@transaction.atomic
def befriend(user: User, other: User) -> None:
    """Ask, or accept. A request from a blocked player seems to them to wait, and goes nowhere."""
    if not user.has_chosen_name or user.is_pupil:
        raise Refusal("forbidden", _("Choose a name first, so that your friend knows who asks."))
    if not (other.has_chosen_name and other.is_active):
        raise Refusal("forbidden", _("This player can't be asked: they have no name of their own."))
    lock_players([user.pk, other.pk])
    queries.check_not_blocking(user, other)
    relation = queries.relation(user, other)
    if relation in ("friend", "outgoing"):
        return
    held = user.friendships.count() + user.requests_sent.filter(is_open=True).count()
    limits.check_count("friends", held, _("You have %(limit)d friends and requests already."))
    if relation == "incoming":
        _close_requests(user, other)
        Friendship.objects.bulk_create(
            [Friendship(user=user, friend=other), Friendship(user=other, friend=user)]
        )
        notify(other, NotificationKind.FRIEND_ACCEPTED, url=_friend_url(user), actor=user)
        return
    recent = user.requests_sent.filter(to=other, made_at__gt=uptime.ago(REQUESTS_WINDOW)).count()
    message = _("You have asked this player %(limit)d times this week. Leave it for now.")
    limits.check_count("friend_requests", recent, message)
    limits.check_rate("friends", user.pk)
    FriendRequest.objects.create(author=user, to=other, made_at=timezone.now())
    if queries.may_meet(user, other):
        notify(other, NotificationKind.FRIEND_REQUEST, url=_request_url(user), actor=user)


@transaction.atomic
def part(user: User, other: User) -> None:
    """Withdraw a request, decline one, or end a friendship."""
    lock_players([user.pk, other.pk])
    _close_requests(user, other)
    for one, friend in ((user, other), (other, user)):
        if one.friendships.filter(friend=friend).delete()[0]:
            settle(_friend_url(friend), [NotificationKind.FRIEND_ACCEPTED], one)


@transaction.atomic
def block(user: User, other: User) -> None:
    if queries.blocks(user, other):
        return
    limits.check_rate("friends", user.pk)
    limits.check_count("blocks", user.blocks.count(), _("You have blocked %(limit)d players."))
    signals.blocking.send(None, user=user, other=other)
    part(user, other)
    Block.objects.get_or_create(user=user, blocked=other)


@transaction.atomic
def unblock(user: User, other: User) -> None:
    if user.blocks.filter(blocked=other).delete()[0]:
        part(user, other)  # Whatever they asked meanwhile stays unseen.


def purge() -> None:
    old = FriendRequest.objects.filter(made_at__lt=uptime.ago(REQUESTS_WINDOW))
    old.filter(is_open=False).delete()


def _close_requests(one: User, other: User) -> None:
    for author, to in ((one, other), (other, one)):
        if author.requests_sent.filter(to=to, is_open=True).update(is_open=False):
            settle(_request_url(author), [NotificationKind.FRIEND_REQUEST], to)


def _request_url(author: User) -> str:
    return f"/friends#request-{author.pk}"


def _friend_url(friend: User) -> str:
    return f"/friends#friend-{friend.pk}"
