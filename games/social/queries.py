from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, QuerySet
from django.utils.translation import gettext as _

from accounts import preferences
from accounts.models import User
from games.core.refusals import Refusal
from games.core.sql import many
from games.social.models import Block, Friendship


def kept_apart(user_ids: Collection[int]) -> dict[int, set[int]]:
    """For each of these players, those whom they block or who block them."""
    apart: dict[int, set[int]] = defaultdict(set)
    keys = many(user_ids)
    rows = Block.objects.filter(user__in=keys).union(Block.objects.filter(blocked__in=keys))
    for one, other in rows.values_list("user", "blocked"):
        apart[one].add(other)
        apart[other].add(one)
    return apart


def may_meet(one: User, other: User) -> bool:
    """Asked by challenges, rematches, friends and phrases; pairing asks `kept_apart` for all."""
    return other.pk not in kept_apart([one.pk])[one.pk]


def are_friends(one: User, other: User) -> bool:
    return Friendship.objects.filter(user=one, friend=other).exists()


def may_challenge(author: User | None, to: User, *, is_invited: bool = False) -> bool:
    """A page asks before it shows a button. With no author, it is for a stranger."""
    takes = "everyone" if is_invited else preferences.read({}, to)["challenges"]
    if author is None:
        return takes == "everyone"
    is_welcome = takes == "everyone" or (takes == "friends" and are_friends(author, to))
    return is_welcome and may_meet(author, to)


def blocks(user: User, other: User) -> bool:
    return user.blocks.filter(blocked=other).exists()


def check_not_blocking(user: User, other: User) -> None:
    if blocks(user, other):
        raise Refusal("forbidden", _("You have blocked this player. Unblock them first."))


def check_challenge(author: User, to: User, *, is_invited: bool = False) -> None:
    """A blocked player is told just what anybody is told by one who takes no challenges."""
    if not may_challenge(author, to, is_invited=is_invited):
        check_not_blocking(author, to)
        raise Refusal("forbidden", _("This player isn't taking challenges."))


def friends(user: User) -> QuerySet[User]:
    return User.objects.filter(befriended__user=user, is_active=True, is_pupil=False).order_by(
        "name_key"
    )


def incoming(user: User) -> QuerySet[User]:
    askers = User.objects.filter(requests_sent__to=user, requests_sent__is_open=True)
    return (
        askers.filter(is_active=True, is_pupil=False)
        .exclude(blocked_by__user=user)
        .order_by("name_key")
    )


def outgoing(user: User) -> QuerySet[User]:
    asked = User.objects.filter(requests_received__author=user, requests_received__is_open=True)
    return asked.filter(is_active=True, is_pupil=False).order_by("name_key")


def blocked(user: User) -> QuerySet[User]:
    return User.objects.filter(blocked_by__user=user).order_by("name_key")


def relation(user: User, other: User) -> str:
    """`blocked`, `friend`, `incoming`, `outgoing` or nothing, as `user` may know it."""
    lists = {"blocked": blocked, "friend": friends, "incoming": incoming, "outgoing": outgoing}
    checks = [Exists(of(user).filter(pk=other.pk)) for of in lists.values()]
    found = User.objects.filter(pk=user.pk).values_list(*checks).get()
    return next((name for name, is_on in zip(lists, found, strict=True) if is_on), "")


def other_named(user: User, name: str) -> User:
    other = User.objects.named(name).filter(is_deleted=False, is_pupil=False).first()
    if other is None:
        raise Refusal("not_found", _("There is no player of that name."))
    if other == user:
        raise Refusal("bad_request", _("That is your own name."))
    return other
