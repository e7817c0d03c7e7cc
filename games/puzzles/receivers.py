from typing import Any

from accounts import signals
from accounts.models import User
from games.puzzles import actions
from games.puzzles.models import Attempt
from games.rules.base import Json

ATTEMPTS = "puzzles.Attempt.user"


@signals.answers(signals.merged, ATTEMPTS)
def merge(guest: User, user: User, **signal: Any) -> None:
    actions.merge(guest, user)


signals.leaves(signals.banned, ATTEMPTS)


@signals.answers(signals.erased, ATTEMPTS)
def erase(user: User, **signal: Any) -> None:
    Attempt.objects.filter(user=user).delete()


@signals.exports
def export(user: User) -> Json:
    attempts = Attempt.objects.filter(user=user).order_by("id")
    return {"puzzles": list(attempts.values("puzzle", "solved", "at", "before", "after"))}
