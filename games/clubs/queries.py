from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import PersonalKey, User
from accounts.names import name_key
from games.clubs.models import Club, Member
from games.core import codes, limits
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.play.models import Seat, Source
from games.rules.base import Json

_CODE_LIMITS = ("wrong_codes", "wrong_codes_a_day")


def no_such_club() -> Refusal:
    return Refusal("not_found", _("There is no such club, or you aren't in it."))


def place_in(club_id: str, user: User | None) -> Member:
    """To anybody else the club doesn't exist."""
    places = Member.objects.select_related("club", "user")
    found = places.filter(club=club_id, user=user).first() if user and is_id(club_id) else None
    if found is None:
        raise no_such_club()
    return found


def leader_of(club_id: str, user: User | None) -> Member:
    place = place_in(club_id, user)
    if not place.is_leader:
        raise Refusal("forbidden", _("Only the club's leaders can do that."))
    return place


def member(leader: Member, member_id: int) -> Member:
    members = leader.club.members.select_related("user")
    found = members.filter(pk=member_id).first() if 0 < member_id < 2**62 else None
    if found is None:
        raise Refusal("not_found", _("There is no such member."))
    return found


def member_named(leader: Member, name: str) -> Member:
    named = leader.club.members.filter(name_key=name_key(name)) if name.isprintable() else ()
    return member(leader, next((each.pk for each in named), 0))


def with_code(typed: str, address: str) -> Club:
    """Only wrong codes count against an address, and a class may mistype many."""
    for limit in _CODE_LIMITS:
        limits.check_rate(limit, address, spend=False)
    readings = codes.readings(typed)
    found = {club.code: club for club in Club.objects.filter(code__in=readings, is_open=True)}
    if found:
        return next(found[code] for code in readings if code in found)
    for limit in _CODE_LIMITS:
        with suppress(Refusal):
            limits.check_rate(limit, address)
    raise Refusal("not_found", _("No club has this code. Check it, or ask for a new one."))


def places_of(user: User | None) -> QuerySet[Member]:
    places = Member.objects.select_related("club").order_by("-pk")
    return places.filter(user=user) if user else places.none()


def members(club: Club) -> list[Member]:
    listed = club.members.filter(user__is_active=True).select_related("user")
    return sorted(listed, key=lambda each: (not each.is_leader, each.name.casefold()))


def cards(leader: Member) -> list[tuple[Member, PersonalKey]]:
    holders = [each for each in members(leader.club) if each.has_card and each.user.is_guest]
    keys = PersonalKey.objects.in_bulk([each.user_id for each in holders])
    return [(each, keys[each.user_id]) for each in holders if each.user_id in keys]


def is_here(place: Member) -> bool:
    return place.here_until is not None and place.here_until > timezone.now()


def running_seats(club: Club) -> QuerySet[Seat]:
    """Members' seats in the games that a leader has paired."""
    seats = Seat.objects.filter(user__club_places__club=club, result="")
    return seats.filter(game__source=Source.CLUB, game__source_id=club.id).order_by("pk")


def describe(club: Club, everybody: list[Member]) -> Json:
    """What any member may know."""
    return {
        "id": club.id,
        "url": club.get_absolute_url(),
        "name": club.name,
        "is_class": club.is_class,
        "members": [{"name": each.name, "leader": each.is_leader} for each in everybody],
        "here": [each.name for each in everybody if is_here(each)],
    }
