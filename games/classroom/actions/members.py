"""Joining and leaving, and what leaders do to members. Removing and moving can be undone."""

from collections.abc import Collection
from functools import partial
from itertools import chain, count

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import personal_keys, renaming
from accounts.aliases import clean_alias
from accounts.locks import lock_players
from accounts.models import User
from accounts.names import LONGEST, name_key
from games.classroom.actions import cards, clubs
from games.clubs import queries
from games.clubs.models import Club, Member
from games.core import limits
from games.core.refusals import Refusal
from games.notifications.actions import notify
from games.notifications.kinds import NotificationKind
from games.play.models import Game
from games.tournaments.actions import entering


@transaction.atomic
def join(club: Club, user: User, name: str) -> Member:
    """`club` was found by its code. One who is in it already stays as they are. A guest who joins
    a class brings their games under its card; in any other club, the name becomes their own if they
    have none."""
    is_pupil = club.is_class and user.is_guest
    if is_pupil:
        Game.objects.filter(pk__in=user.seats.values("game"), public=True).update(public=False)
    lock_players([user.pk])
    now = queries.lock(club.id)
    if now.is_closed or not now.is_open or now.code != club.code:
        raise queries.no_such_code()
    if known := now.members.filter(user=user, is_removed=False).first():
        return known
    user.refresh_from_db(fields=["is_pupil"])
    cards.check_may_join(user, now)
    alias = _free_name(now, name)
    clubs.check_room(user)
    limits.check_rate("entries", user.pk)
    if is_pupil:
        cards.issue(user, now)
    renaming.adopt(user, alias)
    return _admit(now, user, alias)


@transaction.atomic
def leave(user: User, club_id: str) -> None:
    """A pupil's place is kept, as if they had been removed. So is that of an owner with no heir,
    who is then the one to reopen or erase the club."""
    place = queries.lock_place(club_id, user, even_closed=True)
    if place.club.owner_id == user.pk and not _pass_on(place.club):
        return
    _take_out(place, is_kept=personal_keys.has_card(user))


def leave_for_good(user: User) -> None:
    """They have deleted their account. A club that has no other leader goes with them."""
    for club_id in user.club_places.order_by("club").values_list("club", flat=True):
        club = queries.lock(club_id)
        if club.owner_id == user.pk and not _pass_on(club):
            transaction.on_commit(partial(clubs.wipe, club), robust=True)
        club.members.filter(user=user).delete()


@transaction.atomic
def rename(user: User, club_id: str, member_id: int, name: str) -> None:
    place = _lock_lower(user, club_id, member_id)
    place.name = _free_name(place.club, name, place)
    place.name_key = name_key(place.name)
    place.save(update_fields=["name", "name_key"])
    clubs.refresh_games(place.club)


@transaction.atomic
def set_leader(user: User, club_id: str, member_id: int, is_leader: bool) -> None:
    place = queries.member(clubs.lock_as_owner(user, club_id), member_id)
    if place.user.is_guest or place.user == user:
        raise Refusal("bad_request", _("A leader has an account, and the owner is always one."))
    place.is_leader = is_leader
    place.save(update_fields=["is_leader"])


@transaction.atomic
def remove(user: User, club_id: str, member_id: int) -> None:
    place = _lock_lower(user, club_id, member_id)
    if place.user == user:
        leave(user, club_id)
    else:
        _take_out(place, is_kept=True)


@transaction.atomic
def put_back(user: User, club_id: str, member_id: int) -> None:
    """Twice is as once."""
    leader = clubs.lock_as_leader(user, club_id)
    if member_id not in [each.pk for each in queries.members(leader.club)]:
        _bring_in(leader.club, queries.member(leader, member_id, is_removed=True))


@transaction.atomic
def forget(user: User, club_id: str, member_id: int) -> None:
    """A removed member's name goes for good."""
    place = queries.member(clubs.lock_as_leader(user, club_id), member_id, is_removed=True)
    place.delete()
    cards.release([place.user_id])


@transaction.atomic
def move(user: User, club_id: str, member_ids: Collection[int], to_id: str) -> None:
    """To another class of the same owner, with their names, cards and games."""
    leaders = {each: clubs.lock_as_leader(user, each) for each in sorted({club_id, to_id})}
    to = leaders[to_id].club
    if to not in queries.sister_classes(leaders[club_id]):
        raise Refusal("forbidden", _("Pupils can be moved only between one owner's classes."))
    for place in [queries.member(leaders[club_id], each) for each in set(member_ids)]:
        if place.is_leader:
            raise Refusal("bad_request", _("A leader isn't moved: they join by the code."))
        if not queries.is_in(to_id, place.user):
            _bring_in(to, place)
        _take_out(place, is_kept=False)


def _lock_lower(user: User, club_id: str, member_id: int) -> Member:
    """A member over whom this leader has a say."""
    leader = clubs.lock_as_leader(user, club_id)
    place = queries.member(leader, member_id)
    if place.is_leader and place != leader:
        clubs.check_owner(leader)
    return place


def _pass_on(club: Club) -> bool:
    """The owner is going. Whether another leader has taken over; if not, the club closes."""
    leaders = club.members.filter(is_leader=True, user__is_active=True).exclude(user=club.owner_id)
    heir = leaders.order_by("pk").first()
    if heir:
        Club.objects.filter(pk=club.pk).update(owner=heir.user)
        _tell(heir.user, club, "owner")
    elif not club.is_closed:
        clubs.shut(club)
    return heir is not None


def _bring_in(club: Club, known: Member) -> None:
    """At a leader's word, under the name that they had. A number tells it from a newer namesake."""
    numbered = (f"{known.name[: LONGEST - 4]} {number}" for number in count(2))
    name = next(each for each in chain([known.name], numbered) if not _namesake(club, each))
    _admit(club, known.user, name)
    _tell(known.user, club, "admitted")


def _admit(club: Club, user: User, name: str) -> Member:
    taken = club.members.filter(is_removed=False).count()
    limits.check_count("members", taken, _("The club is full: it takes %(limit)d."))
    fields = {"name": name, "name_key": name_key(name), "is_removed": False}
    place = club.members.update_or_create(user=user, defaults=fields)[0]
    entering.put_back(club, user)
    clubs.refresh_games(club)
    return place


def _take_out(place: Member, *, is_kept: bool) -> None:
    row = Member.objects.filter(pk=place.pk)
    if is_kept:
        row.update(is_removed=True, is_leader=False)
    else:
        row.delete()
    entering.take_out(place.club, place.user)
    clubs.refresh_games(place.club)


def _tell(user: User, club: Club, what: str) -> None:
    notify(
        user,
        NotificationKind.CLUB_CHANGED,
        {"what": what, "title": club.name},
        url=club.get_absolute_url(),
    )


def _namesake(club: Club, name: str, holder: Member | None = None) -> Member | None:
    others = club.members.filter(is_removed=False).exclude(pk=holder.pk if holder else 0)
    return others.filter(name_key=name_key(name)).first()


def _free_name(club: Club, text: str, holder: Member | None = None) -> str:
    name = clean_alias(text)
    if namesake := _namesake(club, name, holder):
        message = (
            _(
                "There is already a %(name)s here. If that is you, ask for your card. If not, add "
                "something, such as your surname."
            )
            if club.is_class
            else _("There is already a %(name)s here. Add something, such as your surname.")
        )
        raise Refusal("name_taken", message % {"name": namesake.name})
    return name
