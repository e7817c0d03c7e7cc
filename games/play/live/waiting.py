"""What depends on a player's presence: a clock that waits for them, and an offer of a rematch."""

import logging
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone

from games.core.sql import many
from games.play import actions, clock, rematches, signals
from games.play.live import announcing
from games.play.models import Game, game_topic, offer_topic
from games.play.storage.match import Match, lock
from games.realtime import presence
from games.realtime.models import Presence
from games.rules.base import Json

logger = logging.getLogger(__name__)


class Stakes(NamedTuple):
    """What hangs on one player's being at a game, or on its word's setter's."""

    is_awaited: bool = False
    is_pausable: bool = False
    has_offer: bool = False
    may_be_away: bool = False
    """And would then be notified."""

    @classmethod
    def in_(cls, snapshot: Json) -> "Stakes":
        seat, rematch, ply = snapshot["seat"], snapshot["rematch"], snapshot["ply"]
        is_against_computer = any(player["level"] for player in snapshot["players"])
        is_ticking = snapshot["turn"] is not None and snapshot["turn_seconds"] > 0
        is_unsettled = snapshot["wait"] and not is_against_computer and ply < 2
        return cls(
            is_awaited=seat in snapshot["waiting_for"]
            or (snapshot["paused"] and ply > (seat or 0)),
            is_pausable=snapshot["wait"] and is_against_computer and is_ticking,
            has_offer=seat in rematch["offers"] and not (rematch["game"] or snapshot["slow"]),
            may_be_away=snapshot["slow"] or seat is None or is_unsettled,
        )


@transaction.atomic
def arrive(game_id: str, user_id: int) -> Match:
    """The player has the game in view."""
    match, now = lock(game_id), timezone.now()
    game, seat = match.game, match.seat_of(user_id)
    if seat is None:
        return match
    if seat in game.waiting_for:
        game.waiting_for.remove(seat)
        clock.start_turn(match, now)
        _store(match)
        if not game.waiting_for:
            signals.clock_started.send(None, match=match, seat=match.seats[seat])
    elif match.is_pausable and not game.needs_presence:
        presence.renew({(user_id, game_topic(game_id))})
        clock.resume(match, now)
        _store(match)
    return match


@transaction.atomic
def leave(game_id: str, user_id: int) -> None:
    """The player no longer has the game in view."""
    match = lock(game_id)
    presence.leave(user_id, game_topic(game_id))
    if match.is_pausable and match.game.needs_presence:
        clock.pause(match, timezone.now())
        _store(match)


def tie_offers(places: presence.Places) -> None:
    """In a game made with `wait`, any offer goes with its author once a socket has shown them."""
    prefix = offer_topic("")
    ids = {topic.removeprefix(prefix) for _user, topic in places if topic.startswith(prefix)}
    offered = Game.objects.filter(pk__in=many(ids), rematch_id="").exclude(rematch_offers=[])
    offered.filter(wait=True, needs_presence=False).update(needs_presence=True)


def let_go_of_deserted(most: int) -> None:
    for game_id in _deserted().values_list("pk", flat=True)[:most]:
        try:
            _let_go(game_id)
        except Exception:
            logger.exception("Could not let go of game %s", game_id)


def _deserted() -> QuerySet[Game]:
    at_game, at_offer = (
        Exists(Presence.objects.at(Concat(Value(topic("")), OuterRef("pk"))))
        for topic in (game_topic, offer_topic)
    )
    tied = Game.objects.filter(needs_presence=True)
    return tied.filter(~at_game, ended_at=None) | tied.filter(~at_offer).exclude(ended_at=None)


@transaction.atomic
def _let_go(game_id: str) -> None:
    match = actions.lock_to_settle(game_id)
    if not (match and _deserted().filter(pk=game_id).exists()):
        return
    if match.is_over:
        rematches.drop_offer(match)
    else:
        clock.pause(match, presence.last_seen(game_topic(game_id)) or timezone.now())
        _store(match)


def _store(match: Match) -> None:
    match.game.version += 1
    match.game.save(update_fields=["version", *clock.FIELDS])
    announcing.publish(match)
