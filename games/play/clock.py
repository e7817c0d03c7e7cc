"""Deadlines, and the heartbeats that keep the site's own faults from costing anybody a turn."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.core import days
from games.play.models import Game, Heartbeat
from games.play.storage.match import Match

logger = logging.getLogger(__name__)

GRACE = timedelta(seconds=1)  # For the network.
COMPUTER_LEASE = timedelta(seconds=10)
LONGEST_GAP = timedelta(seconds=5)
ABANDONED_AFTER = timedelta(days=7)
# Sooner, or leaving a bad game open would keep it off the leaderboard.
RANKED_SOLO_ABANDONED_AFTER = timedelta(hours=24)

WEB, SWEEP = "web", "sweep"


def start_turn(match: Match, now: datetime) -> None:
    """Set when the turn that begins now falls due."""
    game = match.game
    game.deadline = None
    if match.mover is None:
        game.due_at = None
    elif match.mover.level:
        game.due_at = now + COMPUTER_LEASE
    elif game.turn_seconds:
        game.deadline = now + game.turn_length
        game.due_at = game.deadline + GRACE
    elif game.day:
        game.due_at = days.lapse_of(game.day)
    elif match.kind.is_solo and game.ranked and game.moves:
        game.due_at = now + RANKED_SOLO_ABANDONED_AFTER
    else:
        game.due_at = now + ABANDONED_AFTER


def heartbeats() -> dict[str, datetime]:
    return dict(Heartbeat.objects.values_list("part", "at"))


def has_gap(now: datetime) -> bool:
    """Whether a part has been down, and deadlines are yet to be renewed for it."""
    return any(now - at > LONGEST_GAP for at in heartbeats().values())


def beat(part: str) -> None:
    """Record that this part works. After a gap, every player to move gets a fresh turn."""
    now = timezone.now()
    if Heartbeat.objects.filter(part=part, at__gte=now - LONGEST_GAP).update(at=now):
        return
    with transaction.atomic():
        # Both rows are locked, so that the two parts never renew at once.
        beats = {row.part: row.at for row in Heartbeat.objects.select_for_update().order_by("part")}
        now = timezone.now()
        gap = now - beats.get(part, now)
        if gap > LONGEST_GAP:
            _end_leases(now)
            if renewed := _renew_deadlines(now):
                logger.warning("The %s was down for %s; %d turns start anew", part, gap, renewed)
        Heartbeat.objects.update_or_create(part=part, defaults={"at": now})


def _end_leases(now: datetime) -> None:
    """The computer's tasks may have gone down with the rest, so the sweep queues them at once."""
    leased = Game.objects.filter(deadline=None, due_at__range=(now, now + COMPUTER_LEASE))
    thinking = leased.filter(seats__number=F("turn"), seats__level__isnull=False)
    # The join stays in a subquery. After waiting for a move's lock, PostgreSQL checks again only
    # what is asked of the row itself, and a person's turn must not fall due.
    leased.filter(pk__in=thinking.values("pk")).update(due_at=now)


def _renew_deadlines(now: datetime) -> int:
    """Sockets learn of it by comparing versions."""
    ticking = Game.objects.filter(due_at__isnull=False, deadline__isnull=False)
    renewed = 0
    for seconds in list(ticking.values_list("turn_seconds", flat=True).distinct()):
        deadline = now + timedelta(seconds=seconds)
        renewed += ticking.filter(turn_seconds=seconds).update(
            deadline=deadline, due_at=deadline + GRACE, version=F("version") + 1
        )
    return renewed
