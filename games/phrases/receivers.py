"""A phrase belongs to a seat, and so follows it when a guest is merged."""

from typing import Any

from accounts import signals
from accounts.models import User
from games.phrases.models import Message
from games.rules.base import Json


@signals.answers(signals.erased)
def erase(user: User, **signal: Any) -> None:
    Message.objects.filter(seat__user=user).delete()


@signals.exports
def export(user: User) -> Json:
    rows = Message.objects.filter(seat__user=user).values_list("seat__game", "phrase", "sent_at")
    return {"phrases": [{"game": game, "phrase": said, "at": at} for game, said, at in rows]}
