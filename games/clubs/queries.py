from contextlib import suppress

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import PersonalKey, User
from accounts.names import name_key
from games.clubs.models import Club, Member, club_topic
from games.core import codes, limits
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.realtime import presence

_CODE_LIMITS = ("wrong_codes", "wrong_codes_a_day")


def no_such_club() -> Refusal:
    return Refusal("not_found", _("There is no such club, or you aren't in it."))


def no_such_member() -> Refusal:
    return Refusal("not_found", _("There is no such member."))


def insiders() -> QuerySet[Member]:
    """Those who may see their club, its names and its games. Every such question comes here."""
    return Member.objects.filter(Q(club__is_closed=False) | Q(is_leader=True), is_removed=False)


def places_of(user: User | None) -> QuerySet[Member]:
    places = insiders().select_related("club", "user").order_by("club__is_closed", "-pk")
    return places.filter(user=user) if user else places.none()


def is_in(club_id: str | None, user: User | None) -> bool:
    return club_id is not None and places_of(user).filter(club=club_id).exists()


def leads(club_id: str | None, user: User | None) -> bool:
    return club_id is not None and places_of(user).filter(club=club_id, is_leader=True).exists()


def place_in(club_id: str, user: User | None) -> Member:
    """To anybody who was never in it, the club doesn't exist."""
    if not (user and is_id(club_id)):
        raise no_such_club()
    if found := places_of(user).filter(club=club_id).first():
        return found
    if user.club_places.filter(club=club_id).exists():
        message = _("This club has closed, or you are no longer in it. Your games stay with you.")
        raise Refusal("not_found", message)
    raise no_such_club()


def leader_of(club_id: str, user: User | None) -> Member:
    return as_leader(place_in(club_id, user))


def as_leader(place: Member) -> Member:
    if not place.is_leader:
        raise Refusal("forbidden", _("Only the club's leaders can do that."))
    return place


def lock(club_id: str) -> Club:
    """The one lock for all that changes a club. It comes after any game's or player's, and before
    any tournament's. Whatever was read of the club before it must be read again."""
    locked = Club.objects.select_for_update(no_key=True).filter(pk=club_id)
    found = locked.first() if is_id(club_id) else None
    if found is None:
        raise no_such_club()
    return found


def lock_place(club_id: str, user: User, *, even_closed: bool = False) -> Member:
    """Locks the club, for a change by somebody who is still in it."""
    lock(club_id)
    place = place_in(club_id, user)
    if place.club.is_closed and not even_closed:
        raise Refusal("not_found", _("This club is closed. Reopen it first."))
    return place


def member(leader: Member, member_id: int, *, is_removed: bool = False) -> Member:
    members = leader.club.members.filter(is_removed=is_removed).select_related("user")
    found = members.filter(pk=member_id).first() if 0 < member_id < 2**62 else None
    if found is None:
        raise no_such_member()
    return found


def id_named(leader: Member, name: str) -> int:
    named = leader.club.members.filter(name_key=name_key(name), is_removed=False)
    found = named.first() if name.isprintable() else None
    if found is None:
        raise no_such_member()
    return found.pk


def with_code(typed: str, address: str) -> Club:
    """Only wrong codes count against an address, and a class may mistype many."""
    for limit in _CODE_LIMITS:
        limits.check_rate(limit, address, spend=False)
    readings = codes.readings(typed)
    joinable = Club.objects.filter(code__in=readings, is_open=True, is_closed=False)
    if found := {club.code: club for club in joinable}:
        return next(found[code] for code in readings if code in found)
    for limit in _CODE_LIMITS:
        with suppress(Refusal):
            limits.check_rate(limit, address)
    raise no_such_code()


def no_such_code() -> Refusal:
    return Refusal("not_found", _("No club has this code. Check it, or ask for a new one."))


def members(club: Club, *, is_removed: bool = False) -> list[Member]:
    listed = club.members.filter(is_removed=is_removed, user__is_active=True).select_related("user")
    return sorted(listed, key=lambda each: (not each.is_leader, _alphabetically(each.name)))


def present(club: Club) -> list[Member]:
    """Those who have the club's page open. Any page will do for a class's pupils, since their game
    comes to them there."""
    everybody = members(club)
    pupils = [each.user_id for each in everybody if club.is_class and not each.is_leader]
    here = presence.among([each.user_id for each in everybody], club_topic(club.id))
    here |= presence.among(pupils, presence.SITE)
    return [each for each in everybody if each.user_id in here]


def _alphabetically(name: str) -> str:
    return name.casefold().replace("ё", "е")


def cards(leader: Member) -> list[tuple[Member, PersonalKey]]:
    everybody = members(leader.club) if leader.club.is_class else []
    keys = PersonalKey.objects.filter(is_card=True).in_bulk([each.user_id for each in everybody])
    return [(each, keys[each.user_id]) for each in everybody if each.user_id in keys]


def sister_classes(leader: Member) -> list[Club]:
    """Those to which this leader can move pupils: the same owner's, and led by them too."""
    club = leader.club
    led = places_of(leader.user).filter(is_leader=True, club__is_class=True, club__is_closed=False)
    others = led.filter(club__owner=club.owner_id).exclude(club=club)
    return [each.club for each in others] if club.is_class else []
