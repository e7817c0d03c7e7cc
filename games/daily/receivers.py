from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.core import days
from games.daily import reminders, sharing
from games.play.signals import game_ended
from games.play.storage.match import Match
from games.rules.base import Json

KEYS = ("daily.Comparison.sharer", "daily.Comparison.follower", "daily.DailyReminder.user")

signals.leaves(signals.banned, *KEYS)  # A banned player is in no row, and is told nothing.


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    sharing.hand_over(guest, user)
    reminders.choose(user, reminders.hour_of(user) or reminders.hour_of(guest))
    reminders.choose(guest, None)


@signals.answers(signals.erased, *KEYS)
def erase(user: User, **signal: Any) -> None:
    sharing.forget(user)
    reminders.choose(user, None)


@signals.exports
def export(user: User) -> Json:
    return {"daily_reminder": reminders.hour_of(user)}


@receiver(game_ended)
def withdraw_reminder(match: Match, **signal: Any) -> None:
    if match.game.day == days.today() and (user := match.seats[0].user):
        reminders.withdraw(user)
