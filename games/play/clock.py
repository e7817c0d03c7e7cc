"""Deadlines, and the heartbeats that keep the site's own faults from costing anybody a turn."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from games.core import days
from games.downtime import answers
from games.downtime.models import LONG
from games.play.models import SLOW_SECONDS, Game, Heartbeat, Seat
from games.play.storage.match import Match
from games.realtime import load

logger = logging.getLogger(__name__)

GRACE = timedelta(seconds=1)  # For the network.
COMPUTER_LEASE = timedelta(seconds=10)
LONGEST_GAP = timedelta(seconds=5)
ABANDONED_AFTER = timedelta(days=7)
# Sooner, or leaving a bad game open would keep it off the leaderboard.
RANKED_SOLO_ABANDONED_AFTER = timedelta(hours=24)

LONGEST_WAIT = timedelta(hours=24)
# The fields of a game that `start_turn`, `pause` and `resume` set.
FIELDS = ("deadline", "due_at", "time_left", "waiting_for", "needs_presence")
IS_COMPUTERS_TURN = Exists(
    Seat.objects.filter(game=OuterRef("pk"), number=OuterRef("turn"), level__isnull=False)
)

# The probe asks for the site's public address. It has a heartbeat only once it has got through.
WEB, SWEEP, PROBE = "web", "sweep", "door"


def start_turn(match: Match, now: datetime) -> None:
    """Set when the turn that begins now falls due."""
    game = match.game
    game.deadline = game.time_left = None
    if match.mover is None:
        game.due_at, game.needs_presence, game.waiting_for = None, False, []
    elif game.waiting_for:
        game.due_at = game.due_at or now + LONGEST_WAIT  # The first to come doesn't put it off.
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
    game.needs_presence = False
    if game.deadline:
        game.time_left = min(max(game.deadline - at, timedelta()), game.turn_length)
        game.deadline, game.due_at = None, timezone.now() + ABANDONED_AFTER


def resume(match: Match, now: datetime) -> None:
    """The player is back."""
    game = match.game
    game.needs_presence = True
    if match.mover and not (match.mover.level or match.is_paused or game.deadline):
        game.deadline = now + (game.turn_length if game.time_left is None else game.time_left)
        game.due_at, game.time_left = game.deadline + GRACE, None


def heartbeats() -> dict[str, datetime]:
    return dict(Heartbeat.objects.values_list("part", "at"))


def last_reached() -> datetime | None:
    """When players were last known to be able to move. A move sent since may still be waiting."""
    beats = heartbeats()
    if WEB not in beats:
        return None
    return min(beats[WEB], beats.get(PROBE, beats[WEB])) - timedelta(seconds=load.worst_lateness())


def has_gap(now: datetime) -> bool:
    """Whether a part has been down, and deadlines are yet to be renewed for it."""
    return any(now - at > LONGEST_GAP for at in heartbeats().values())


def beat(part: str) -> None:
    """Record that this part works. After a gap, a live turn starts again, and every other deadline
    gets the lost time back."""
    now = timezone.now()
    if Heartbeat.objects.filter(part=part, at__gte=now - LONGEST_GAP).update(at=now):
        return
    with transaction.atomic():
        beats, now = _lock_heartbeats(), timezone.now()
        gap = now - next((row.at for row in beats if row.part == part), now)
        if gap > LONGEST_GAP:
            if renewed := _renew_deadlines(now):
                logger.warning("The %s was down for %s; %d turns start anew", part, gap, renewed)
            _make_up_lost_time(beats, now)
        Heartbeat.objects.update_or_create(part=part, defaults={"at": timezone.now()})


def catch_up() -> None:
    """For whatever is about to act on a deadline, and may be the first to run after an outage."""
    if _is_behind(list(Heartbeat.objects.all()), timezone.now()):
        with transaction.atomic():
            beats, now = _lock_heartbeats(), timezone.now()
            if _is_behind(beats, now):
                _make_up_lost_time(beats, now)


def _is_behind(beats: list[Heartbeat], now: datetime) -> bool:
    """While one part stays down and others work, the time is given back a few minutes at once."""
    if not beats:
        return False
    is_all_silent = all(now - row.at > LONGEST_GAP for row in beats)
    return now - _lost_since(beats) > (LONGEST_GAP if is_all_silent else LONG)


def _lock_heartbeats() -> list[Heartbeat]:
    """All of them, so that two parts never move deadlines at once."""
    return list(Heartbeat.objects.select_for_update().order_by("part"))


def _lost_since(beats: list[Heartbeat]) -> datetime:
    """Several parts notice the same outage, so each gives only what hasn't been given."""
    given = [row.made_up_at for row in beats if row.made_up_at]
    return max([min(row.at for row in beats), *given])


def _make_up_lost_time(beats: list[Heartbeat], now: datetime) -> None:
    since = _lost_since(beats)
    if now - since > LONGEST_GAP:
        answers.give_back(since, now)
        # Read anew, or on a large site the time that this took would be the next outage.
        Heartbeat.objects.update(made_up_at=timezone.now())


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
