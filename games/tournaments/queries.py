from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.models import Member
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.play.models import Game
from games.play.queries import with_players
from games.play.storage.match import Match
from games.tournaments.models import Entrant, Format, Pairing, Tournament

MOST_LISTED, GAMES_A_PAGE = 30, 100
ANNOUNCED_FOR = timedelta(days=7)


def no_such_tournament() -> Refusal:
    return Refusal("not_found", _("There is no such tournament, or it is for a club's members."))


def find(tournament_id: str) -> Tournament | None:
    among = Tournament.objects.select_related("club")
    return among.filter(pk=tournament_id).first() if is_id(tournament_id) else None


def seen_by(tournament_id: str, user: User | None) -> Tournament:
    found = find(tournament_id)
    if found is None or (found.club_id and not _place(found, user)):
        raise no_such_tournament()
    return found


def lock(tournament: Tournament) -> Tournament:
    locked = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament.pk).first()
    if locked is None:
        raise no_such_tournament()
    return locked


def is_in_charge(tournament: Tournament, user: User | None) -> bool:
    if user is None:
        return False
    place = _place(tournament, user)
    return user.pk == tournament.author_id or bool(place and place.is_leader)


def check_in_charge(tournament: Tournament, user: User | None) -> None:
    if not is_in_charge(tournament, user):
        raise Refusal("forbidden", _("Only its author, or a leader of its club, can do that."))


def _place(tournament: Tournament, user: User | None) -> Member | None:
    if not (user and tournament.club_id):
        return None
    return Member.objects.filter(club=tournament.club_id, user=user).first()


def running(tournament: Tournament) -> QuerySet[Pairing]:
    return tournament.pairings.filter(is_over=False).exclude(game_id="")


def matches(game_ids: list[str]) -> list[Match]:
    games = Game.objects.select_related("setter").prefetch_related(with_players())
    by_id = games.in_bulk(game_ids)
    return [Match(by_id[each], by_id[each].seats.all()) for each in game_ids if each in by_id]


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
    own_clubs = Q(club__in=user.club_places.values("club")) if user else Q(pk__in=[])
    return Tournament.objects.filter(Q(club=None) | own_clubs).select_related("club")


def coming(user: User | None) -> QuerySet[Tournament]:
    """Those under way first, and then by their start."""
    unfinished = _visible(user).filter(due_at__isnull=False)
    return unfinished.order_by("state", F("starts_at").asc(nulls_last=True))[:MOST_LISTED]


def past(user: User | None) -> QuerySet[Tournament]:
    played = _visible(user).filter(due_at=None, is_called_off=False, ends_at__isnull=False)
    return played.order_by("-ends_at")[:MOST_LISTED]


def announced(user: User | None) -> QuerySet[Tournament]:
    """For the home page: the weekly arenas, and what the player is in or their clubs hold."""
    wanted = Q(weekly__isnull=False, due_at__lt=timezone.now() + ANNOUNCED_FOR)
    if user:
        entered = user.entries.exclude(status=Entrant.Status.LEFT).values("tournament")
        wanted |= Q(pk__in=entered) | Q(club__isnull=False) | Q(author=user)
    unfinished = _visible(user).filter(wanted, due_at__isnull=False)
    return unfinished.order_by("state", F("starts_at").asc(nulls_last=True))[:3]
