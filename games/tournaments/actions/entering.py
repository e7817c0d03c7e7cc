"""Joining, pausing and leaving."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.core import limits
from games.core.refusals import Refusal
from games.notifications.actions import remind, settle
from games.notifications.kinds import Kind
from games.play.actions import resign_seat
from games.play.storage import match as matches
from games.tournaments import queries
from games.tournaments.actions import games
from games.tournaments.formats import round_robin
from games.tournaments.models import Entrant, Format, State, Tournament

REMINDER = timedelta(minutes=15)


@transaction.atomic
def join(tournament: Tournament, user: User) -> None:
    """Also comes back from a pause."""
    tournament, now = queries.lock(tournament), timezone.now()
    entrant = tournament.entrants.filter(user=user).first()
    if tournament.state == State.FINISHED or (tournament.ends_at and tournament.ends_at <= now):
        raise Refusal("tournament_closed", _("This tournament is over."))
    if entrant and entrant.status == Entrant.Status.IN:
        return
    is_round_robin = tournament.format == Format.ROUND_ROBIN
    if is_round_robin and tournament.state == State.RUNNING:
        raise Refusal("tournament_closed", _("A round robin can't be joined once it has begun."))
    if tournament.rated and user.is_guest:
        raise Refusal("forbidden", _("Sign up to play rated games."))
    limits.check_rate("entries", user.pk)
    if entrant:
        entrant.status, entrant.free_since = Entrant.Status.IN, now
        entrant.save(update_fields=["status", "free_since"])
    else:
        taken, full = tournament.entrants.count(), _("The tournament is full: it takes %(limit)d.")
        if is_round_robin and taken >= round_robin.MOST:
            raise Refusal("tournament_closed", full % {"limit": round_robin.MOST})
        limits.check_count("entrants", taken, full)
        alias = clubs.place_in(tournament.club_id, user).name if tournament.club_id else ""
        entrant = tournament.entrants.create(user=user, alias=alias, free_since=now)
    if tournament.state == State.WAITING:
        remind_of_start(tournament, user)
    elif tournament.format == Format.MARATHON:
        games.deal_next(tournament, entrant.pk)


def remind_of_start(tournament: Tournament, user: User) -> None:
    if tournament.starts_at and tournament.starts_at - REMINDER > timezone.now():
        data, at = {"what": "soon", "title": tournament.name}, tournament.starts_at - REMINDER
        remind(user, Kind.TOURNAMENT_STARTING, at, data, url=tournament.get_absolute_url())


def pause(tournament: Tournament, user: User) -> None:
    """The game under way goes on."""
    if (tournament.format, tournament.state) != (Format.ARENA, State.RUNNING):
        raise Refusal("bad_request", _("Only an arena that is under way has pauses."))
    tournament.entrants.filter(user=user, status=Entrant.Status.IN).update(
        status=Entrant.Status.PAUSED
    )


def leave(tournament: Tournament, user: User) -> None:
    """The game under way is resigned. Call it outside a transaction, since that game must not be
    locked while the tournament is."""
    with transaction.atomic():
        withdraw(queries.lock(tournament), user)
    entrant = tournament.entrants.filter(user=user).first()
    if entrant and entrant.game_id:
        with transaction.atomic():
            match = matches.lock(entrant.game_id)
            if not match.is_over:
                resign_seat(match, matches.seat_in(match, user))


def withdraw(tournament: Tournament, user: User) -> None:
    own = tournament.entrants.filter(user=user)
    if tournament.state == State.WAITING:
        own.delete()
    elif tournament.state == State.RUNNING:
        own.update(status=Entrant.Status.LEFT)
    settle(tournament.get_absolute_url(), [Kind.TOURNAMENT_STARTING], user)
