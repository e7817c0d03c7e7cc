"""What becomes of a player's games when they are merged, banned or erased."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.play import rematches
from games.play.actions import lock_running, resign_seat
from games.play.live import announcing, waiting
from games.play.models import Game, Notebook, Seat
from games.play.storage.match import Match, load, seat_in
from games.realtime import presence
from games.rules.base import Json
from games.social.signals import blocking

KEYS = ("play.Seat.user", "play.Game.setter")


@receiver(presence.seen)
def tie_offers(places: presence.Places, **signal: Any) -> None:
    waiting.tie_offers(places)


@receiver(blocking)
def drop_offers_between(user: User, other: User, **signal: Any) -> None:
    rematches.drop_offers(user, other)


@receiver(signals.withdrawing)
def drop_offers(user: User, heir: User | None, **signal: Any) -> None:
    rematches.drop_offers(user, heir)


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    """The games stay off the leaderboards."""
    running = lock_running(guest)
    # Nobody may hold both seats of a game, so the guest stays the opponent in these.
    for match in running:
        if match.seat_of(user.pk) is not None:
            _resign(match, guest)
    own = Seat.objects.filter(user=user)
    moving = Seat.objects.filter(user=guest).exclude(game__in=own.values("game"))
    moving.filter(day__in=own.filter(day__isnull=False).values("day")).update(day=None)
    # An attempt at a day's word counts for nothing but the streak, which does carry over.
    unfinished_days = moving.filter(day__isnull=False, result="")
    Game.objects.filter(pk__in=unfinished_days.values("game")).update(ranked=True, uncounted="")
    moving.update(user=user)
    Game.objects.filter(setter=guest).update(setter=user)
    for match in running:
        if not match.is_over:
            # The opponent sees the new name.
            Game.objects.filter(pk=match.game.pk).update(version=F("version") + 1)
            announcing.announce(load(match.game.pk))


@signals.answers(signals.banned, *KEYS)
def resign_all(user: User, **signal: Any) -> None:
    for match in lock_running(user):
        _resign(match, user)


@signals.answers(signals.erased, *KEYS)
def erase(user: User, **signal: Any) -> None:
    """The games themselves are their opponents' too."""
    Notebook.objects.filter(seat__user=user).delete()
    Seat.objects.filter(user=user).update(alias="", refused_words="")


@signals.exports
def export(user: User) -> Json:
    noted = Seat.objects.filter(user=user).exclude(alias="", refused_words="")
    return {"seats": list(noted.values("game", "alias", "refused_words"))}


def _resign(match: Match, user: User) -> None:
    if not match.is_over:
        resign_seat(match, seat_in(match, user))
