from typing import Any

from django.db.models import Q

from accounts import signals
from accounts.models import User
from games.rules.base import Json
from games.social import actions, queries
from games.social.models import Block, FriendRequest, Friendship

_ENDS = {
    Friendship: ("user", "friend"),
    FriendRequest: ("author", "to"),
    Block: ("user", "blocked"),
}
KEYS = [f"social.{model.__name__}.{end}" for model, ends in _ENDS.items() for end in ends]

signals.leaves(signals.banned, *KEYS)  # No list shows a banned player, and a ban may be lifted.


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    """Where the account has its own tie to the same player, that one stays. A block prevails."""
    for model, (one, other) in _ENDS.items():
        rows = model._default_manager
        for end, far_end in ((one, other), (other, one)):
            known = list(rows.filter(**{end: user}).values_list(far_end, flat=True))
            theirs = rows.filter(**{end: guest})
            theirs.filter(**{f"{far_end}__in": [*known, user.pk]}).delete()
            theirs.update(**{end: user})
    for apart in User.objects.filter(pk__in=queries.kept_apart([user.pk])[user.pk]):
        actions.part(user, apart)
    friends = queries.friends(user)
    needless = Q(author=user, to__in=friends) | Q(to=user, author__in=friends)
    FriendRequest.objects.filter(needless).delete()


@signals.answers(signals.erased, *KEYS)
def erase(user: User, **signal: Any) -> None:
    for asked in queries.outgoing(user):
        actions.part(user, asked)
    for model, (one, other) in _ENDS.items():
        model._default_manager.filter(Q(**{one: user}) | Q(**{other: user})).delete()


@signals.exports
def export(user: User) -> Json:
    lists = {
        "friends": queries.friends,
        "friend_requests_received": queries.incoming,
        "friend_requests_sent": queries.outgoing,
        "blocked": queries.blocked,
    }
    return {name: [other.name for other in of(user)] for name, of in lists.items()}
