"""Deadlines, and the heartbeats that keep the site's own faults from costing anybody a turn."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Least
from django.utils import timezone

from games.core import days
from games.play import signals
from games.play.models import SLOW_SECONDS, Game, Heartbeat
from games.play.storage.match import Match

logger = logging.getLogger(__name__)

GRACE = timedelta(seconds=1)  # For the network.
COMPUTER_LEASE = timedelta(seconds=10)
LONGEST_GAP = timedelta(seconds=5)
ABANDONED_AFTER = timedelta(days=7)
# Sooner, or leaving a bad game open would keep it off the leaderboard.
RANKED_SOLO_ABANDONED_AFTER = timedelta(hours=24)

LONGEST_WAIT = timedelta(hours=24)
# The fields of a game that `start_turn`, `pause` and `resume` set.
FIELDS = ("deadline", "due_at", "time_left", "waiting_for", "held_until")

# The door is the site's public address. It has a heartbeat only once it has been reached.
WEB, SWEEP, DOOR = "web", "sweep", "door"


def start_turn(match: Match, now: datetime) -> None:
    """Set when the turn that begins now falls due."""
    game = match.game
    game.deadline = game.time_left = None
    if match.mover is None:
        game.due_at, game.held_until, game.waiting_for = None, None, []
    elif game.waiting_for:
        game.due_at = game.started_at + LONGEST_WAIT
    elif match.mover.level:
        game.due_at = now + COMPUTER_LEASE
    elif game.turn_seconds and not match.is_paused:
        game.deadline = now + game.turn_length
        game.due_at = game.deadline + GRACE
    elif game.day:
        game.due_at = days.lapse_of(game.day)
    elif match.kind.is_solo and game.ranked and game.moves:
        game.due_at = now + RANKED_SOLO_ABANDONED_AFTER
    else:
        game.due_at = now + ABANDONED_AFTER


def pause(match: Match, at: datetime) -> None:
    """The player has had the game out of view since then."""
    game = match.game
    game.held_until = None
    if game.deadline:
        game.time_left = min(max(game.deadline - at, timedelta()), game.turn_length)
        game.deadline, game.due_at = None, at + ABANDONED_AFTER


def resume(match: Match, now: datetime) -> None:
    """The player is back, and the game is held."""
    game = match.game
    if match.mover and not (match.mover.level or match.is_paused or game.deadline):
        game.deadline = now + (game.turn_length if game.time_left is None else game.time_left)
        game.due_at, game.time_left = game.deadline + GRACE, None


def heartbeats() -> dict[str, datetime]:
    return dict(Heartbeat.objects.values_list("part", "at"))


def last_reached() -> datetime | None:
    """When players were last known to be able to move."""
    beats = heartbeats()
    return min(beats[WEB], beats.get(DOOR, beats[WEB])) if WEB in beats else None


def has_gap(now: datetime) -> bool:
    """Whether a part has been down, and deadlines are yet to be renewed for it."""
    return any(now - at > LONGEST_GAP for at in heartbeats().values())


def beat(part: str) -> None:
    """Record that this part works. After a gap, a live turn starts again, and a slow one gets
    the lost time back."""
    now = timezone.now()
    if Heartbeat.objects.filter(part=part, at__gte=now - LONGEST_GAP).update(at=now):
        return
    with transaction.atomic():
        # All rows are locked, so that two parts never renew at once.
        beats = list(Heartbeat.objects.select_for_update().order_by("part"))
        now = timezone.now()
        gap = now - next((row.at for row in beats if row.part == part), now)
        if gap > LONGEST_GAP:
            _end_leases(now)
            _make_up_lost_time(beats, now)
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


def _make_up_lost_time(beats: list[Heartbeat], now: datetime) -> None:
    """Several parts notice the same outage, so each gives only what hasn't been given."""
    given = [row.made_up_at for row in beats if row.made_up_at]
    lost = now - max([min(row.at for row in beats), *given])
    Heartbeat.objects.update(made_up_at=now)
    slow = Game.objects.filter(due_at__isnull=False, deadline__isnull=False)
    slow = slow.filter(turn_seconds__gte=SLOW_SECONDS)
    for seconds in list(slow.values_list("turn_seconds", flat=True).distinct()):
        whole = now + timedelta(seconds=seconds)  # For a turn that began during the outage.
        slow.filter(turn_seconds=seconds).update(
            deadline=Least(F("deadline") + lost, whole),
            due_at=Least(F("due_at") + lost, whole + GRACE),
            version=F("version") + 1,
        )
    signals.outage_ended.send(None, lost=lost)


def _renew_deadlines(now: datetime) -> int:
    """Sockets learn of it by comparing versions."""
    ticking = Game.objects.filter(due_at__isnull=False, deadline__isnull=False)
    ticking = ticking.filter(turn_seconds__lt=SLOW_SECONDS)
    renewed = 0
    for seconds in list(ticking.values_list("turn_seconds", flat=True).distinct()):
        deadline = now + timedelta(seconds=seconds)
        renewed += ticking.filter(turn_seconds=seconds).update(
            deadline=deadline, due_at=deadline + GRACE, version=F("version") + 1
        )
    return renewed
