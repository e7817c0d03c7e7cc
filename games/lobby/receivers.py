from typing import Any

from accounts import signals
from accounts.models import User
from accounts.signals import answers
from games.lobby import actions

KEYS = ("lobby.Challenge.author", "lobby.Challenge.to", "lobby.Seek.user", "lobby.Presence.user")


@answers(signals.withdrawing, *KEYS)
def withdraw(user: User, heir: User | None, **signal: Any) -> None:
    if heir:
        actions.hand_over(user, heir)
    actions.withdraw_all(user)
