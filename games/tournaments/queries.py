from datetime import timedelta
from typing import NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.clubs.models import Club
from games.core import damage
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.play.queries import matches
from games.play.storage.match import Match
from games.tournaments.models import Entrant, Format, Pairing, Tournament, WeeklyArena

A_PAGE, GAMES_A_PAGE = 30, 100
MOST_ANNOUNCED, MOST_PAST_OF_A_CLUB = 3, 2
ANNOUNCED_FOR = timedelta(days=7)


def no_such_tournament() -> Refusal:
    return Refusal("not_found", _("There is no such tournament, or it is for a club's members."))


def find(tournament_id: str) -> Tournament | None:
    among = Tournament.objects.select_related("club")
    with damage.reading(Tournament, tournament_id, *damage.UNREADABLE):
        return among.filter(pk=tournament_id).first() if is_id(tournament_id) else None


def seen_by(tournament_id: str, user: User | None) -> Tournament:
    found = find(tournament_id)
    if found is None or (found.club_id and not clubs.is_in(found.club_id, user)):
        raise no_such_tournament()
    return found


def lock(tournament: Tournament) -> Tournament:
    locked = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament.pk).first()
    if locked is None:
        raise no_such_tournament()
    return locked


def is_in_charge(tournament: Tournament, user: User | None) -> bool:
    """Of one that they may see. In a class, being its author isn't enough."""
    is_of_class = tournament.club is not None and tournament.club.is_class
    is_author = user is not None and user.pk == tournament.author_id
    return (is_author and not is_of_class) or clubs.leads(tournament.club_id, user)


def check_in_charge(tournament: Tournament, user: User | None) -> None:
    if not is_in_charge(tournament, user):
        raise Refusal("forbidden", _("Only its author, or a leader of its club, can do that."))


def running(tournament: Tournament) -> QuerySet[Pairing]:
    return tournament.pairings.filter(is_over=False).exclude(game_id="")


def may_show(tournament: Tournament, match: Match, user: User | None = None) -> bool:
    """A pupil's game stays private in an open tournament."""
    user_id = user.pk if user else None
    has_part = match.seat_of(user_id) is not None or match.is_set_by(user_id)
    if has_part or tournament.club_id or match.game.public:
        return True
    has_pupil = any(seat.user and seat.user.is_pupil for seat in match.seats)
    return tournament.format == Format.MARATHON and not has_pupil


def games_page(
    tournament: Tournament, user: User | None, before: int | None
) -> tuple[list[Match], int | None]:
    """Newest first, and where the next page begins."""
    made = tournament.pairings.exclude(game_id="").order_by("-pk")
    made = made.filter(pk__lt=before) if before else made
    rows = list(made.values_list("pk", "game_id")[: GAMES_A_PAGE + 1])
    found = matches([game_id for _pk, game_id in rows[:GAMES_A_PAGE]])
    shown = [match for match in found if may_show(tournament, match, user)]
    return shown, rows[GAMES_A_PAGE - 1][0] if len(rows) > GAMES_A_PAGE else None


def _visible(user: User | None) -> QuerySet[Tournament]:
    """Each with whether the player is in it or teaches it, and their number of games there."""
    own_clubs = Q(club__in=clubs.places_of(user).values("club"))
    entry = Entrant.objects.filter(tournament=OuterRef("pk"), user=user.pk if user else 0)
    taught = clubs.places_of(user).filter(
        club=OuterRef("club"), club__is_class=True, is_leader=True
    )
    visible = Tournament.objects.filter(Q(club=None) | own_clubs).select_related("club")
    return visible.annotate(
        is_entered=Exists(entry.filter(status=Entrant.Status.IN)),
        is_led=Exists(taught),
        own_games=Subquery(entry.values("games")),
    )


def _own(user: User | None) -> Q:
    if user is None:
        return Q(pk__in=[])
    entered = user.entries.exclude(status=Entrant.Status.LEFT).values("tournament")
    return Q(pk__in=entered) | Q(club__isnull=False) | Q(author=user)


def _coming(user: User | None) -> QuerySet[Tournament]:
    """The player's own first, then those under way, and then by their start."""
    unfinished = _visible(user).filter(due_at__isnull=False)
    own_first = Case(When(_own(user), then=0), default=1)
    return unfinished.order_by(own_first, "state", F("starts_at").asc(nulls_last=True), "pk")


def _past(user: User | None) -> QuerySet[Tournament]:
    played = _visible(user).filter(due_at=None, is_called_off=False, ends_at__isnull=False)
    return played.order_by("-ends_at", "pk")


class Page(NamedTuple):
    coming: list[Tournament]
    past: list[Tournament]
    has_more: bool


def page(user: User | None, number: int) -> Page:
    start, end, both = (number - 1) * A_PAGE, number * A_PAGE, (_coming(user), _past(user))
    coming, past = (damage.readable(each, slice(start, end)) for each in both)
    return Page(coming, past, any(each[end:].exists() for each in both))


def announced(user: User | None) -> list[Tournament]:
    """For the home page: the player's own, and the weekly arenas."""
    is_near = Q(due_at__lt=timezone.now() + ANNOUNCED_FOR)
    wanted = _own(user) | (Q(weekly__isnull=False) & is_near)
    return damage.readable(_coming(user).filter(wanted), slice(MOST_ANNOUNCED))


def on_page_of(club: Club, user: User) -> list[Tournament]:
    past = damage.readable(_past(user).filter(club=club), slice(MOST_PAST_OF_A_CLUB))
    return damage.readable(_coming(user).filter(club=club)) + past


def of_club(club: Club) -> QuerySet[Tournament]:
    return Tournament.objects.filter(club=club)


def weekly_of(club: Club) -> WeeklyArena | None:
    return WeeklyArena.objects.filter(club=club).first()
