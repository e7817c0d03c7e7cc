from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from accounts.signals import answers
from games.lobby import actions, queries
from games.play.signals import game_started
from games.play.storage.match import Match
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


@receiver(game_started)
def stir_players(match: Match, **signal: Any) -> None:
    actions.stir(*(seat.user_id for seat in match.seats))


@answers(signals.exporting)
def export(user: User, **signal: Any) -> Json:
    return {"challenges": [queries.describe(offer) for offer in queries.challenges_by(user)]}
