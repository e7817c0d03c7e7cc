from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.lobby import actions
from games.lobby.queries import overview
from games.play.signals import game_ended, game_started
from games.play.storage.match import Match
from games.realtime import presence
from games.realtime.feeds import players_changed
from games.rules.base import Json
from games.social.signals import blocking

KEYS = ("lobby.Challenge.author", "lobby.Challenge.to", "lobby.Seek.user")


@signals.answers(signals.withdrawing, *KEYS)
def withdraw(user: User, heir: User | None, **signal: Any) -> None:
    if heir:
        actions.hand_over(user, heir)
    actions.withdraw_all(user)


@receiver(blocking)
def withdraw_between(user: User, other: User, **signal: Any) -> None:
    actions.withdraw_between(user, other)


@receiver(presence.seen)
def tie_to_authors(places: presence.Places, **signal: Any) -> None:
    actions.tie_to_authors(places)


@receiver(game_started)
def tell_players(match: Match, **signal: Any) -> None:
    players_changed(*(seat.user_id for seat in match.seats))


@receiver(game_ended)
def reveal_word(match: Match, **signal: Any) -> None:
    """After the commit, or the last two to finish might each see the other still playing."""
    if match.game.sealed and not match.game.binding:
        transaction.on_commit(lambda: actions.reveal_words(match.game.source_id), robust=True)


@signals.exports
def export(user: User) -> Json:
    return {"challenges": overview.own([user])[user]["own_challenges"]}
