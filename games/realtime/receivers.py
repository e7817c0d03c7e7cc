from typing import Any

from accounts import signals
from accounts.models import User
from games.realtime.models import Presence


@signals.answers(signals.withdrawing, "realtime.Presence.user")
def withdraw(user: User, **signal: Any) -> None:
    Presence.objects.filter(user=user).delete()
