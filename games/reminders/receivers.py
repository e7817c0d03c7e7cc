from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.notifications import actions as notifications
from games.notifications.signals import pushing
from games.play import queries, signals
from games.play.models import Game, Seat
from games.play.storage.match import Match
from games.reminders import actions
from games.rules.base import Json


@receiver(signals.turn_started)
def turn_started(match: Match, **signal: Any) -> None:
    if match.is_slow:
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


@receiver(signals.in_view)
def in_view(sights: set[tuple[str, int]], **signal: Any) -> None:
    pages = {(user_id, Game(id=game_id).get_absolute_url()) for game_id, user_id in sights}
    notifications.look(pages, actions.SEEN_BY_LOOKING)


@receiver(signals.out_of_view)
def out_of_view(game_id: str, user_id: int, **signal: Any) -> None:
    notifications.look_away(user_id, Game(id=game_id).get_absolute_url())


@receiver(pushing)
def number_on_icon(user: User, **signal: Any) -> Json:
    return {"turns": queries.turns_waiting(user).count()}
