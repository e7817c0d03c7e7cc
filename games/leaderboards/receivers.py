from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from accounts.signals import answers, leaves
from games.leaderboards import actions
from games.leaderboards.boards import STREAKS
from games.play import finishing
from games.play.signals import game_ended
from games.play.storage.match import Match


@receiver(game_ended)
def record_game(match: Match, **signal: Any) -> None:
    if finishing.counts(match.game):
        actions.record_game(match)


@answers(signals.marked)
def refresh(user: User, **signal: Any) -> None:
    actions.refresh([user.pk])


@answers(signals.merged, "leaderboards.Standing.user")
def carry_streak_over(user: User, **signal: Any) -> None:
    actions.refresh([user.pk], [STREAKS])


for change in (signals.banned, signals.erased):
    leaves(change, "leaderboards.Standing.user")  # `marked` has taken the rows away.
