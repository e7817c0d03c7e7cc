"""Founding a club, its code, closing and reopening it, and erasing it for good."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts import renaming
from accounts.aliases import clean_alias
from accounts.locks import lock_players
from accounts.models import User
from accounts.names import name_key
from games.classroom.actions import cards
from games.clubs import queries
from games.clubs.models import CODE_LENGTH, Club, Member
from games.core import codes, limits
from games.core.refusals import Refusal
from games.core.titles import clean_title
from games.lobby import actions as lobby
from games.lobby.models import Challenge
from games.notifications.actions import notify_soon, settle
from games.notifications.kinds import NotificationKind
from games.play.actions import unseal
from games.play.models import Game, Seat
from games.tournaments import queries as tournaments
from games.tournaments.actions import running, weekly


@transaction.atomic
def found(owner: User, name: str, *, is_class: bool = False, known_as: str = "") -> Club:
    """`known_as` is the owner's name in it, if that isn't their own."""
    if owner.is_pupil or (owner.is_guest and is_class):
        raise Refusal("forbidden", _("Sign up to found a club. Its members needn't."))
    if not owner.has_chosen_name:
        raise Refusal("forbidden", _("Choose a name first, so that the others know who invites."))
    title, known_as = clean_title(name), known_as or owner.name
    lock_players([owner.pk])
    check_room(owner)
    limits.check_rate("organising", owner.pk)
    club = Club.objects.create(name=title, owner=owner, is_class=is_class, code=_free_code())
    club.members.create(user=owner, name=known_as, name_key=name_key(known_as), is_leader=True)
    return club


@transaction.atomic
def found_for_family(owner: User, title: str, name: str) -> Club:
    """A club in one step, from the day's word. `name` is asked only of one who has none. Twice is
    as once."""
    lock_players([owner.pk])
    known_as = "" if owner.has_chosen_name else clean_alias(name)
    renaming.adopt(owner, known_as)
    same = owner.clubs_owned.filter(name=clean_title(title), is_class=False, is_closed=False)
    return same.first() or found(owner, title, known_as=known_as)


@transaction.atomic
def set_code(user: User, club_id: str, *, is_open: bool) -> None:
    """Opening always draws a new code, so the old one stays dead."""
    club = lock_as_leader(user, club_id).club
    club.is_open, club.code = is_open, _free_code() if is_open else club.code
    club.save(update_fields=["is_open", "code"])


@transaction.atomic
def close(user: User, club_id: str) -> None:
    shut(lock_as_owner(user, club_id).club)


def shut(club: Club) -> None:
    """It is locked. Its tournaments end, and its words take no more players."""
    club.is_closed = True
    club.save(update_fields=["is_closed"])
    for tournament in tournaments.of_club(club).filter(due_at__isnull=False).order_by("pk"):
        running.wind_up(tournament)
    lobby.withdraw_from_club(club.id)
    _tell_members(club, "closed", url="/clubs")
    transaction.on_commit(lambda: _end_tournaments(club), robust=True)
    refresh_games(club)


@transaction.atomic
def reopen(user: User, club_id: str) -> None:
    club = lock_as_owner(user, club_id, even_closed=True).club
    if club.is_closed:
        club.is_closed = False
        club.save(update_fields=["is_closed"])
        weekly.resume(club)
        for place in club.members.all():
            settle("/clubs", [NotificationKind.CLUB_CHANGED], place.user)
        _tell_members(club, "reopened", url=club.get_absolute_url())
        refresh_games(club)


def erase(user: User, club_id: str) -> None:
    """Call it outside a transaction, as `wipe` asks."""
    with transaction.atomic():
        club = lock_as_owner(user, club_id, even_closed=True).club
    if not club.is_closed:
        raise Refusal("forbidden", _("Close the club first. That can be undone, and this can't."))
    wipe(club)


def wipe(club: Club) -> None:
    """A closed club goes, with its names, tournaments and words. The games stay with their players.
    They are seen to before the club is locked, since a game's lock comes first."""
    _end_tournaments(club)
    games = Game.objects.filter(club=club)
    unseal(games)
    Seat.objects.filter(game__club=club).exclude(refused_words="").update(refused_words="")
    with transaction.atomic():
        if queries.lock(club.id).is_closed:
            user_ids = list(club.members.values_list("user", flat=True))
            Challenge.objects.filter(club=club).delete()
            Club.objects.filter(pk=club.pk).delete()
            cards.release(user_ids)


def refresh_games(club: Club) -> None:
    """Names or members have changed. Sockets on its games learn so by comparing versions."""

    def refresh() -> None:
        for game_id in Game.objects.filter(club=club, ended_at=None).values_list("pk", flat=True):
            Game.objects.filter(pk=game_id).update(version=F("version") + 1)

    transaction.on_commit(refresh, robust=True)


def lock_as_leader(user: User, club_id: str) -> Member:
    return queries.as_leader(queries.lock_place(club_id, user))


def lock_as_owner(user: User, club_id: str, *, even_closed: bool = False) -> Member:
    place = queries.lock_place(club_id, user, even_closed=even_closed)
    check_owner(place)
    return place


def check_owner(place: Member) -> None:
    if place.user_id != place.club.owner_id:
        raise Refusal("forbidden", _("Only the club's owner can do that."))


def check_room(user: User) -> None:
    held = queries.places_of(user).filter(club__is_closed=False).count()
    limits.check_count("clubs", held, _("You are in %(limit)d clubs. Leave one first."))


def _end_tournaments(club: Club) -> None:
    for tournament in tournaments.of_club(club).filter(due_at__isnull=False):
        running.advance(tournament)


def _tell_members(club: Club, what: str, *, url: str) -> None:
    told = [each.user_id for each in queries.members(club) if each.user_id != club.owner_id]
    notify_soon(told, NotificationKind.CLUB_CHANGED, {"what": what, "title": club.name}, url=url)


def _free_code() -> str:
    while Club.objects.filter(code=(code := codes.draw(CODE_LENGTH))).exists():
        pass
    return code
