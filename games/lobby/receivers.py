from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from accounts.signals import answers
from games.lobby import actions, queries
from games.rules.base import Json
from games.social.signals import blocking

KEYS = ("lobby.Challenge.author", "lobby.Challenge.to", "lobby.Seek.user", "lobby.Presence.user")


@answers(signals.withdrawing, *KEYS)
def withdraw(user: User, heir: User | None, **signal: Any) -> None:
    if heir:
        actions.hand_over(user, heir)
    actions.withdraw_all(user)


@receiver(blocking)
def withdraw_between(user: User, other: User, **signal: Any) -> None:
    actions.withdraw_between(user, other)


@answers(signals.exporting)
def export(user: User, **signal: Any) -> Json:
    return {"challenges": [queries.describe(offer) for offer in queries.challenges_by(user)]}
