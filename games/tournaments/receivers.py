from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.play import signals as play
from games.play.models import Seat, Source
from games.play.storage.match import Match
from games.rules.base import Json
from games.tournaments.actions import entering, games
from games.tournaments.models import Tournament

KEYS = ("tournaments.Tournament.author", "tournaments.Entrant.user")

signals.leaves(signals.erased, *KEYS)  # Results stay, under the name that the account now has.


@receiver(play.game_ended)
def count_end(match: Match, by: Seat | None, **signal: Any) -> None:
    if match.game.source == Source.TOURNAMENT:
        games.count_end(match, goes_on=by is not None)


@receiver(play.game_discarded)
def take_back(game_id: str, **signal: Any) -> None:
    games.take_back(game_id)


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    """Where both have entered, the account's entry goes on, and the guest's has left."""
    for tournament in Tournament.objects.filter(entrants__user=guest).filter(entrants__user=user):
        entering.withdraw(tournament, guest)
    guest.entries.exclude(tournament__in=user.entries.values("tournament")).update(user=user)


@signals.answers(signals.banned, *KEYS)
def withdraw(user: User, **signal: Any) -> None:
    """Their games have been resigned. A tournament of theirs goes on for its players."""
    for tournament in Tournament.objects.filter(entrants__user=user, due_at__isnull=False):
        entering.withdraw(tournament, user)


@signals.exports
def export(user: User) -> Json:
    entries = user.entries.values("tournament", "tournament__name", "games", "wins")
    return {
        "tournaments_entered": list(entries),
        "tournaments_held": list(user.tournaments.values("id", "name", "format")),
    }
