"""Starting, pairing and ending. Each step reads what is due from the database and commits whole, so
any worker can carry on where another died, and two at once do no harm."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.core.refusals import Refusal
from games.notifications.actions import notify_soon, settle
from games.notifications.kinds import NotificationKind
from games.play.actions import adjudicate, lock_to_settle, unseal
from games.play.models import Game
from games.rules.base import Json
from games.tournaments import queries
from games.tournaments.actions import games
from games.tournaments.formats import arena, round_robin
from games.tournaments.models import Entrant, Format, Pairing, State, Tournament

# An arena's games may run on for this long after its end.
OVERTIME = timedelta(minutes=5)
# So that no transaction holds SQLite, or a player who wants to pause, for long.
PAIRS_AT_ONCE, DEALS_AT_ONCE = 125, 50
# The rest waits for the next run, since the clock's sweep may share the worker.
ATTENTION_SECONDS = 3
_IS_FREE = Q(status=Entrant.Status.IN, game_id="", user__is_active=True)


def start_now(tournament: Tournament, user: User | None) -> None:
    queries.check_in_charge(tournament, user)
    with transaction.atomic():
        tournament = queries.lock(tournament)
        if tournament.state == State.FINISHED:
            raise Refusal("tournament_closed", _("This tournament is over."))
        if tournament.state == State.WAITING:
            if _has_too_few(tournament):
                message = _("A round robin takes at least %(fewest)d players. Wait for more.")
                raise Refusal("bad_request", message % {"fewest": round_robin.FEWEST})
            _begin(tournament)
    if tournament.format != Format.ARENA:
        advance(tournament)


def end_now(tournament: Tournament, user: User | None) -> None:
    queries.check_in_charge(tournament, user)
    stop(tournament)


def stop(tournament: Tournament) -> None:
    """Games under way are adjudicated at once."""
    wind_up(tournament)
    advance(tournament)


@transaction.atomic
def wind_up(tournament: Tournament) -> None:
    """The half of stopping that locks no game. A worker would do the rest by itself."""
    tournament = queries.lock(tournament)
    if tournament.state == State.WAITING:
        _finish(tournament, was_asked=True)
    elif tournament.state == State.RUNNING:
        overdue = timezone.now() - OVERTIME * (tournament.format == Format.ARENA)
        tournament.ends_at = tournament.due_at = overdue
        tournament.save(update_fields=["ends_at", "due_at"])


def tell(tournament: Tournament, *, whole_club: bool, **news: str) -> None:
    """Its entrants, and perhaps all for whom it was held. What they were told before is void."""
    url, club = tournament.get_absolute_url(), tournament.club
    settle(url, [NotificationKind.TOURNAMENT_STARTING])
    if club and club.is_closed:
        return  # They hear of that instead.
    told = {each for each in tournament.entrants.values_list("user", flat=True) if each}
    if club:
        members = clubs.members(club)
        told &= {each.user_id for each in members}
        told |= {each.user_id for each in members if whole_club and not each.is_leader}
    data: Json = {"title": tournament.name, **news}
    notify_soon(told, NotificationKind.TOURNAMENT_STARTING, data, url=url)


def due() -> QuerySet[Tournament]:
    """Without an arena that has nobody to pair, or a round robin in the middle of a round."""
    now, own = timezone.now(), Q(tournament=OuterRef("pk"))
    has_two_free = Exists(Entrant.objects.filter(own, _IS_FREE)[1:])
    has_game = Exists(Pairing.objects.filter(own, is_over=False).exclude(game_id=""))
    idle_arena = Q(~has_two_free, format=Format.ARENA, ends_at__gt=now)
    mid_round = Q(has_game, format=Format.ROUND_ROBIN, ends_at=None)
    is_idle = Q(idle_arena | mid_round, state=State.RUNNING)
    return Tournament.objects.filter(~is_idle, due_at__lte=now).order_by("due_at")


def advance(tournament: Tournament) -> None:
    give_up = time.monotonic() + ATTENTION_SECONDS
    while _step(tournament) and time.monotonic() < give_up:
        pass
    tournament.refresh_from_db()
    last_moment = tournament.ends_at
    if last_moment and tournament.format == Format.ARENA:
        last_moment += OVERTIME
    if tournament.state == State.RUNNING and last_moment and last_moment <= timezone.now():
        for game_id in list(queries.running(tournament).values_list("game_id", flat=True)):
            with transaction.atomic():
                if (match := lock_to_settle(game_id)) and not match.is_over:
                    adjudicate(match)
        _step(tournament)


@transaction.atomic
def _step(tournament: Tournament) -> bool:
    """Whether there is more to do at once."""
    tournament, now = queries.lock(tournament), timezone.now()
    if tournament.state == State.WAITING and tournament.due_at and tournament.due_at <= now:
        if tournament.starts_at and not _has_too_few(tournament):
            _begin(tournament)
        else:
            _finish(tournament)
    if tournament.state != State.RUNNING:
        return False
    if tournament.ends_at is None or now < tournament.ends_at:
        return _PAIRERS[tournament.format](tournament, now)
    # A marathon's player may be getting their next game just now.
    list(tournament.entrants.select_for_update().order_by("pk").values_list("pk"))
    if not queries.running(tournament).exists():
        _finish(tournament)
    return False


def _has_too_few(tournament: Tournament) -> bool:
    """The other formats can be joined late."""
    is_round_robin = tournament.format == Format.ROUND_ROBIN
    return is_round_robin and tournament.entrants.count() < round_robin.FEWEST


def _begin(tournament: Tournament) -> None:
    now = timezone.now()
    tournament.state, tournament.starts_at, tournament.due_at = State.RUNNING, now, now
    tournament.ends_at = now + tournament.length if tournament.minutes else None
    tournament.save()
    if tournament.format == Format.ROUND_ROBIN:
        entrants = tournament.entrants.order_by("pk").values_list("pk", flat=True)
        Pairing.objects.bulk_create(
            Pairing(tournament=tournament, number=number, first_id=first, second_id=second)
            for number, pairs in enumerate(round_robin.schedule(list(entrants)))
            for first, second in pairs
        )
    tell(tournament, whole_club=tournament.format == Format.MARATHON)  # It may be homework.


def _finish(tournament: Tournament, *, was_asked: bool = False) -> None:
    played = tournament.pairings.exclude(game_id="")
    tournament.state, tournament.due_at = State.FINISHED, None
    tournament.ends_at, tournament.is_called_off = timezone.now(), not played.exists()
    tournament.save()
    if tournament.format == Format.MARATHON:
        unseal(Game.objects.filter(setter=tournament.author_id, source_id=tournament.id))
    if tournament.is_called_off:
        tell(tournament, whole_club=was_asked, what="called_off")
    else:
        settle(tournament.get_absolute_url(), [NotificationKind.TOURNAMENT_STARTING])


def _free(tournament: Tournament) -> dict[int, Entrant]:
    """Locked. One whose row is busy is left for the next second."""
    locked = (
        tournament.entrants.filter(_IS_FREE)
        .select_for_update(of=["self"], skip_locked=True)
        .select_related("user")
    )
    return {entrant.pk: entrant for entrant in locked}


def _pair_arena(tournament: Tournament, now: datetime) -> bool:
    free = _free(tournament)
    waiting = [
        arena.Free(
            pk,
            each.points,
            each.last_opponent,
            (now - each.free_since).total_seconds(),
            each.first_seats,
        )
        for pk, each in free.items()
    ]
    pairs = arena.pair(waiting)
    if first := pairs[:PAIRS_AT_ONCE]:
        pairings = (Pairing(tournament=tournament, first=free[a], second=free[b]) for a, b in first)
        games.start(tournament, *pairings)
    return len(pairs) > PAIRS_AT_ONCE


def _pair_round(tournament: Tournament, now: datetime) -> bool:
    to_play = tournament.pairings.filter(is_over=False).order_by("number", "pk")
    rounds = groupby(
        to_play.select_related("first__user", "second__user"), lambda each: each.number
    )
    pairings = next((list(each) for _number, each in rounds), [])
    if not pairings:
        _finish(tournament)
    if not pairings or any(pairing.game_id for pairing in pairings):
        return False
    for pairing in pairings:
        are_in = [_is_in(each) for each in (pairing.first, pairing.second)]
        if all(are_in):
            games.start(tournament, pairing)
        else:
            pairing.is_over, pairing.is_forfeit = True, pairing.second is not None
            pairing.winner = are_in.index(True) if pairing.second and any(are_in) else None
            pairing.save()
    return True


def _is_in(entrant: Entrant | None) -> bool:
    return bool(
        entrant and entrant.status == Entrant.Status.IN and entrant.user and entrant.user.is_active
    )


def _deal_marathon(tournament: Tournament, now: datetime) -> bool:
    """The first secrets, and the next for one whose game the site ended. Players bring the rest."""
    free = tournament.entrants.filter(_IS_FREE)
    hungry = list(free.filter(games__lt=len(tournament.secrets)).values_list("pk", flat=True))
    for entrant_id in sorted(hungry)[:DEALS_AT_ONCE]:
        games.deal_next(tournament, entrant_id)
    assert tournament.ends_at
    if len(hungry) > DEALS_AT_ONCE:
        return True
    tournament.due_at = min(tournament.ends_at, now + timedelta(minutes=1))
    tournament.save(update_fields=["due_at"])
    return False


_PAIRERS: dict[str, Callable[[Tournament, datetime], bool]] = {
    Format.ARENA: _pair_arena,
    Format.ROUND_ROBIN: _pair_round,
    Format.MARATHON: _deal_marathon,
}
