"""Joining, pausing and leaving."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.clubs.models import Club
from games.clubs.queries import present
from games.core import limits
from games.core.refusals import Refusal
from games.notifications.actions import remind, settle
from games.notifications.kinds import NotificationKind
from games.play.actions import lock_to_settle, resign_seat
from games.play.storage.match import seat_in
from games.tournaments import queries
from games.tournaments.actions import games
from games.tournaments.formats import round_robin
from games.tournaments.models import Entrant, Format, State, Tournament

REMINDER = timedelta(minutes=15)


@transaction.atomic
def join(tournament: Tournament, user: User) -> None:
    """Also comes back from a pause."""
    tournament, now = queries.lock(tournament), timezone.now()
    # Again under the lock, which taking somebody out of the club waits for.
    if tournament.club_id and not clubs.is_in(tournament.club_id, user):
        raise queries.no_such_tournament()
    entrant = tournament.entrants.filter(user=user).first()
    if tournament.state == State.FINISHED or (tournament.ends_at and tournament.ends_at <= now):
        raise Refusal("tournament_closed", _("This tournament is over."))
    if entrant and entrant.status == Entrant.Status.IN:
        _deal(tournament, entrant)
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
        entrant = tournament.entrants.create(user=user, free_since=now)
    if tournament.state == State.WAITING:
        remind_of_start(tournament, user)
    _deal(tournament, entrant)


def _deal(tournament: Tournament, entrant: Entrant) -> None:
    if (tournament.format, tournament.state) == (Format.MARATHON, State.RUNNING):
        games.deal_next(tournament, entrant.pk)


@transaction.atomic
def enter_present(tournament: Tournament, user: User) -> None:
    """A leader enters the club's members who are here, or, if that can't be, nobody."""
    if not (tournament.club and clubs.leads(tournament.club_id, user)):
        raise Refusal("forbidden", _("Only the club's leaders can do that."))
    here = [each.user for each in present(tournament.club) if not each.is_leader]
    here = [each for each in here if not (tournament.rated and each.is_guest)]
    if not here:
        raise Refusal("bad_request", _("Nobody who can play in it is here."))
    for each in here:
        join(tournament, each)


def remind_of_start(tournament: Tournament, user: User) -> None:
    if tournament.starts_at and tournament.starts_at - REMINDER > timezone.now():
        data, at = {"what": "soon", "title": tournament.name}, tournament.starts_at - REMINDER
        remind(
            user, NotificationKind.TOURNAMENT_STARTING, at, data, url=tournament.get_absolute_url()
        )


def pause(tournament: Tournament, user: User) -> None:
    """The game under way goes on."""
    if (tournament.format, tournament.state) != (Format.ARENA, State.RUNNING):
        raise Refusal("bad_request", _("Only an arena that is under way has pauses."))
    tournament.entrants.filter(user=user, status=Entrant.Status.IN).update(
        status=Entrant.Status.PAUSED
    )


def pause_everywhere(user: User) -> None:
    """They have walked away, and their next opponents would only wait for a forfeit."""
    entries = user.entries.filter(tournament__format=Format.ARENA, tournament__state=State.RUNNING)
    entries.filter(status=Entrant.Status.IN).update(status=Entrant.Status.PAUSED)


def leave(tournament: Tournament, user: User) -> None:
    """The game under way is resigned. Call it outside a transaction, since that game must not be
    locked while the tournament is."""
    with transaction.atomic():
        withdraw(queries.lock(tournament), user)
    _resign(tournament.entrants.filter(user=user), user)


def _resign(entries: QuerySet[Entrant], user: User) -> None:
    for game_id in entries.exclude(game_id="").values_list("game_id", flat=True):
        with transaction.atomic():
            if (match := lock_to_settle(game_id)) and not match.is_over:
                resign_seat(match, seat_in(match, user))


def withdraw(tournament: Tournament, user: User, status: str = Entrant.Status.LEFT) -> None:
    own = tournament.entrants.filter(user=user)
    if tournament.state == State.WAITING:
        own.delete()
    elif tournament.state == State.RUNNING:
        own.exclude(status=Entrant.Status.LEFT).update(status=status)
    settle(tournament.get_absolute_url(), [NotificationKind.TOURNAMENT_STARTING], user)


def take_out(club: Club, user: User) -> None:
    """They have lost the club, which is locked. A game with an opponent is resigned, while a
    marathon's word stays theirs to finish."""
    for tournament in queries.of_club(club).filter(due_at__isnull=False).order_by("pk"):
        withdraw(queries.lock(tournament), user, Entrant.Status.REMOVED)
    entries = user.entries.filter(tournament__club=club, status=Entrant.Status.REMOVED)
    paired = entries.exclude(tournament__format=Format.MARATHON)
    transaction.on_commit(lambda: _resign(paired, user), robust=True)


def put_back(club: Club, user: User) -> None:
    unfinished = queries.of_club(club).filter(due_at__isnull=False)
    entries = user.entries.filter(tournament__in=unfinished, status=Entrant.Status.REMOVED)
    entries.update(status=Entrant.Status.IN, free_since=timezone.now())
