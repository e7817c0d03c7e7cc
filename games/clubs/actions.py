"""Founding, joining and leaving a club, and what its leaders do. Each change locks the club."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts import personal_keys
from accounts.aliases import clean_alias
from accounts.models import PersonalKey, User
from accounts.names import name_key
from games.clubs import queries, signals
from games.clubs.models import CODE_LENGTH, Club, Member
from games.core import codes, limits
from games.core.refusals import Refusal
from games.core.titles import clean_title
from games.notifications.actions import notify, notify_soon
from games.notifications.kinds import Kind
from games.play.models import Game
from games.realtime.socket import dismiss_player


@transaction.atomic
def found(owner: User, name: str, *, is_class: bool = False) -> Club:
    if owner.is_guest:
        raise Refusal("forbidden", _("Sign up to found a club. Its members needn't."))
    title = clean_title(name)
    _check_room(owner)
    limits.check_rate("gatherings", owner.pk)
    club = Club.objects.create(name=title, owner=owner, is_class=is_class, code=_free_code())
    club.members.create(user=owner, name=owner.name, name_key=owner.name_key, is_leader=True)
    return club


@transaction.atomic
def join(club: Club, user: User, name: str, *, is_new_guest: bool = False) -> Member:
    """One who is in it already stays as they are."""
    _lock(club)
    if known := club.members.filter(user=user).first():
        return known
    alias = _free_name(club, name)
    _check_room(user)
    limits.check_rate("entries", user.pk)
    limits.check_count("members", club.members.count(), _("The club is full: it takes %(limit)d."))
    place = club.members.create(
        user=user, name=alias, name_key=name_key(alias), has_card=is_new_guest
    )
    if is_new_guest:
        personal_keys.key_of(user)
    if club.is_class and user.is_guest and not user.is_pupil:
        user.is_pupil = True
        Game.objects.filter(pk__in=user.seats.values("game"), public=True).update(public=False)
        user.save(update_fields=["is_pupil"])
    return place


@transaction.atomic
def leave(place: Member) -> None:
    club, user = _lock(place.club), place.user
    if club.owner_id == user.pk:
        others = club.members.filter(is_leader=True, user__is_active=True).exclude(user=user)
        heir = others.order_by("pk").first()
        if heir is None:
            return close(club)
        Club.objects.filter(pk=club.pk).update(owner=heir.user)
        data = {"what": "owner", "title": club.name}
        notify(heir.user, Kind.CLUB_CHANGED, data, url=club.get_absolute_url())
    Member.objects.filter(pk=place.pk).delete()
    _release([place])
    transaction.on_commit(lambda: signals.member_gone.send(None, club=club, user=user))
    return None


@transaction.atomic
def close(club: Club) -> None:
    """Its tournaments go with it. The games stay with their players."""
    places = list(_lock(club).members.all())
    told = [place.user_id for place in places if place.user_id != club.owner_id]
    notify_soon(told, Kind.CLUB_CHANGED, {"what": "closed", "title": club.name}, url="/clubs")
    Club.objects.filter(pk=club.pk).delete()
    _release(places)


def close_as(leader: Member) -> None:
    _check_owner(leader)
    close(leader.club)


def set_code(leader: Member, *, is_open: bool) -> None:
    """Opening always draws a new code, so the old one stays dead."""
    club = leader.club
    club.is_open, club.code = is_open, _free_code() if is_open else club.code
    club.save(update_fields=["is_open", "code"])


@transaction.atomic
def rename(leader: Member, place: Member, name: str) -> None:
    _check_rank(leader, place)
    place.name = _free_name(_lock(leader.club), name, place)
    place.name_key = name_key(place.name)
    place.save(update_fields=["name", "name_key"])
    signals.member_renamed.send(None, member=place)


def remove(leader: Member, place: Member) -> None:
    _check_rank(leader, place)
    leave(place)


def set_leader(leader: Member, place: Member, is_leader: bool) -> None:
    _check_owner(leader)
    if place.user.is_guest or place.user_id == leader.club.owner_id:
        raise Refusal("bad_request", _("A leader has an account, and the owner is always one."))
    place.is_leader = is_leader
    place.save(update_fields=["is_leader"])


@transaction.atomic
def renew_card(place: Member) -> None:
    if not (place.has_card and place.user.is_guest):
        raise Refusal("forbidden", _("Only those who became guests by joining have cards."))
    _void_card(place)
    personal_keys.key_of(place.user)


def _void_card(place: Member) -> None:
    if PersonalKey.objects.filter(user=place.user_id).delete()[0]:
        place.user.subscriptions.all().delete()
        dismiss_player(place.user_id)


def _release(places: list[Member]) -> None:
    """They are no longer in the club, so its leaders keep no key to their games."""
    for place in places:
        if place.has_card:
            _void_card(place)
    in_class = Member.objects.filter(user=OuterRef("pk"), club__is_class=True)
    users = User.objects.filter(pk__in=[place.user_id for place in places], is_pupil=True)
    users.filter(~Exists(in_class)).update(is_pupil=False)


def _lock(club: Club) -> Club:
    locked = Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first()
    if locked is None:
        raise queries.no_such_club()
    return locked


def _check_room(user: User) -> None:
    message = _("You are in %(limit)d clubs. Leave one first.")
    limits.check_count("clubs", user.club_places.count(), message)


def _check_owner(leader: Member) -> None:
    if leader.user_id != leader.club.owner_id:
        raise Refusal("forbidden", _("Only the club's owner can do that."))


def _check_rank(leader: Member, place: Member) -> None:
    if place.is_leader and place != leader:
        _check_owner(leader)


def _free_name(club: Club, text: str, holder: Member | None = None) -> str:
    name = clean_alias(text)
    others = club.members.exclude(pk=holder.pk if holder else 0)
    if others.filter(name_key=name_key(name)).exists():
        message = _("There is already a %(name)s here. Add something, such as your surname.")
        raise Refusal("name_taken", message % {"name": name})
    return name


def _free_code() -> str:
    while Club.objects.filter(code=(code := codes.draw(CODE_LENGTH))).exists():
        pass
    return code
