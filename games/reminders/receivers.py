from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.notifications import actions as notifications
from games.notifications.sending import push
from games.play import queries, signals
from games.play.models import Seat
from games.play.storage.match import Match
from games.realtime import presence
from games.reminders import actions
from games.rules.base import Json


@receiver(signals.slow_turn_started)
def slow_turn_started(match: Match, **signal: Any) -> None:
    actions.tell_of_turn(match)


@receiver(signals.clock_started)
def clock_started(match: Match, seat: Seat, **signal: Any) -> None:
    actions.tell_of_clock(match, seat)


@receiver(signals.game_ended)
def game_ended(match: Match, by: Seat | None, **signal: Any) -> None:
    actions.tell_of_end(match, by)


@receiver(signals.rematch_changed)
def rematch_changed(match: Match, **signal: Any) -> None:
    if match.is_slow:
        actions.tell_of_rematch(match)


@receiver(presence.seen)
def seen(places: presence.Places, **signal: Any) -> None:
    notifications.read_by_looking(places, actions.SEEN_BY_LOOKING)


def number_on_icon(user: User) -> Json:
    return {"turns": queries.turns_waiting([user.pk]).count()}


push.EXTRAS.append(number_on_icon)
