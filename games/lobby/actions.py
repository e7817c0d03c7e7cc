"""Making, accepting and withdrawing challenges."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.aliases import clean_alias
from accounts.locks import lock_players
from accounts.models import User
from games.clubs import queries as clubs
from games.core import limits, sql
from games.core.refusals import Refusal
from games.lobby.models import (
    CHALLENGE_LIFE,
    LOBBY,
    SEEKING,
    SLOW_CHALLENGE_LIFE,
    Challenge,
    Seek,
    challenge_topic,
)
from games.lobby.queries import challenges, words
from games.notifications.actions import notify, settle
from games.notifications.kinds import NotificationKind
from games.play import starting
from games.play.actions import unseal
from games.play.kinds import RATED_KINDS
from games.play.kinds.refusals import check_polite
from games.play.models import SLOW_SECONDS, Game, Source
from games.play.storage.match import Match, load
from games.play.terms import Terms, bad_terms, read_terms
from games.ratings.queries import skills
from games.realtime import presence
from games.realtime.feeds import changed, players_changed
from games.realtime.models import Presence
from games.social import queries as social

# For the page that made a challenge to open its socket.
FIRST_LEASE = timedelta(seconds=30)
# An author who is on the invitation's page is taken to the game, and needs no push.
TIME_TO_OPEN = timedelta(seconds=4)
# So that an old link says what became of it.
KEPT_FOR = timedelta(days=30)


def _announce(offer: Challenge) -> None:
    players_changed(offer.author_id, offer.to_id)
    changed(challenge_topic(offer.id), *[LOBBY] * offer.in_lobby)


def challenge(
    author: User,
    terms: Terms,
    to: str | None = None,
    *,
    from_page: bool = False,
    in_lobby: bool | None = None,
    many: bool = False,
    club_id: str | None = None,
) -> Challenge:
    """`in_lobby` lets anybody there accept, and unless given goes with the game's being public.
    `from_page` is for a page, which is about to open a socket: the lobby lists it while that lasts.
    With `club_id`, a leader sets a word for many to that club alone."""
    if terms.kind.is_solo and terms.setup is None:
        raise bad_terms(_("Choose the secret word that your friend is to find."))
    in_lobby = terms.public if in_lobby is None else in_lobby
    if many and (to is not None or not terms.kind.is_solo):
        raise bad_terms(_("Only a secret word can be for many, and then it names no player."))
    if club_id is not None:
        if in_lobby or not many:
            raise bad_terms(_("Only a word for many can be a club's, and it isn't for the lobby."))
        terms = terms.within(clubs.leader_of(club_id, author).club)
        if terms.polite and terms.setup:
            check_polite(terms.setup["secret"])
    if many:
        terms = replace(terms, public=False, sealed=True)
    opponent = _opponent(author, terms, to, in_lobby) if to is not None else None
    now = timezone.now()
    made = Challenge(
        **replace(terms, source=Source.CHALLENGE).columns(),
        seat=terms.seat,
        setup=terms.setup,
        author=author,
        to=opponent,
        in_lobby=in_lobby,
        many=many,
        made_at=now,
        expires_at=now + _life(terms, many),
        needs_presence=from_page and in_lobby and not terms.are_slow,
    )
    if terms.rated:
        [skill] = skills([author.pk], terms.kind.name, now)
        made.rating, made.provisional = round(skill.rating), skill.provisional
    with transaction.atomic():
        lock_players([author.pk])
        if club_id:
            clubs.as_leader(clubs.lock_place(club_id, author))
        own = list(Challenge.objects.open().filter(author=author))
        if made.needs_presence:
            presence.renew({(author.pk, LOBBY)}, FIRST_LEASE)
        if opponent or (from_page and in_lobby):
            for other in own:
                if _essence(other) == _essence(made):
                    return other
        limits.check_rate("games", author.pk)
        message = _("You have %(limit)d open challenges. Cancel one first.")
        limits.check_count("challenges", len(own), message)
        made.save(force_insert=True)
        if opponent:
            what = {"what": "word"} if terms.kind.is_solo else {}
            notify(
                opponent,
                NotificationKind.CHALLENGE,
                what,
                url=made.get_absolute_url(),
                actor=author,
            )
        _announce(made)
    return made


def _life(terms: Terms, many: bool) -> timedelta:
    return SLOW_CHALLENGE_LIFE if terms.are_slow or many else CHALLENGE_LIFE


@transaction.atomic
def set_clock(challenge_id: str, user: User, turn_seconds: int) -> Challenge:
    """The link stays the same, and lasts as a new one with that clock would."""
    offer = challenges.seen_by(challenge_id, user, lock=True)
    if user != offer.author:
        raise Refusal("forbidden", _("Only its author can change a challenge."))
    _check_open(offer)
    if not offer.has_free_clock:
        raise bad_terms(_("Only a casual invitation by link can change its clock."))
    limits.check_rate("games", user.pk)
    terms = read_terms(user, offer.kind, turn_seconds=turn_seconds)
    offer.turn_seconds = terms.turn_seconds
    offer.expires_at = timezone.now() + _life(terms, offer.many)
    offer.save(update_fields=["turn_seconds", "expires_at"])
    _announce(offer)
    return offer


def _essence(offer: Challenge) -> object:
    return offer.terms, offer.to_id, offer.in_lobby, offer.many


@transaction.atomic
def accept(challenge_id: str, user: User, alias: str = "") -> tuple[Match, bool]:
    """The game, and whether it is new: a word for many gives a player their one game again.
    `alias` is the name under which its setter is to see them."""
    offer = challenges.seen_by(challenge_id, user, lock=True)
    if offer.many and (game_id := words.attempt_at(offer, user)):
        return load(game_id), False
    if not social.may_meet(user, offer.author):
        social.check_not_blocking(user, offer.author)
        raise challenges.no_such_challenge()
    _check_open(offer)
    if offer.author_id == user.pk:
        raise Refusal("own_challenge", _("This is your own challenge. Send the link to a friend."))
    if offer.to_id not in (None, user.pk):
        raise Refusal("forbidden", _("This challenge is for another player."))
    if offer.rated and user.is_guest:
        raise bad_terms(_("Sign up to play rated games."))
    starting.check_room(user)
    source = Source.LOBBY if offer.in_lobby else Source.CHALLENGE
    terms = replace(offer.terms, source=source, source_id=offer.id)
    if terms.kind.is_solo:
        given = clean_alias(alias) if alias.strip() and offer.many and not offer.club_id else ""
        match = starting.start(terms, [user], setter=offer.author, alias=given)
    else:
        match = starting.start(terms, starting.in_seat_order(terms, offer.author, user))
        has_been_told = match.is_slow and match.seats[0].user == offer.author  # Of their turn.
        if (match.is_slow or terms.wait) and not has_been_told:
            url = match.game.get_absolute_url()
            notify(
                offer.author, NotificationKind.GAME_READY, url=url, actor=user, delay=TIME_TO_OPEN
            )
    if not offer.many:
        offer.game_id = match.game.id
        _close(offer)
    return match, True


@transaction.atomic
def cancel(challenge_id: str, user: User) -> None:
    """The author withdraws it, or the player whom it names declines."""
    offer = challenges.seen_by(challenge_id, user, lock=True)
    if user.pk != offer.to_id and not challenges.is_in_charge(offer, user):
        raise Refusal("forbidden", _("Only its author can cancel a challenge."))
    if offer.game_id:
        _check_open(offer)
    if offer.state == "open":
        offer.declined = user.pk == offer.to_id
        _close(offer)
        if offer.declined:
            notify(
                offer.author,
                NotificationKind.CHALLENGE_DECLINED,
                url=offer.get_absolute_url(),
                actor=user,
            )


def tie_to_authors(places: presence.Places) -> None:
    """From an author's first visit, their live challenges are listed only while they stay."""
    authors = sql.many({user_id for user_id, topic in places if topic == LOBBY})
    theirs = Challenge.objects.open().filter(author__in=authors, in_lobby=True)
    is_live = Q(turn_seconds__range=(1, SLOW_SECONDS - 1)) | ~Q(kind__in=RATED_KINDS)
    theirs.filter(is_live, needs_presence=False).update(needs_presence=True)


def hand_over(guest: User, user: User) -> None:
    """A guest has signed up or in."""
    Challenge.objects.filter(author=guest).update(author=user)
    Challenge.objects.filter(to=guest).update(to=user)
    _close_all(Q(author=user, to=user))
    players_changed(user.pk)
    changed(LOBBY)


def withdraw_all(user: User) -> None:
    """A player has been banned or deleted."""
    _close_all(Q(author=user) | Q(to=user))
    Seek.objects.filter(user=user).delete()
    changed(LOBBY)


def withdraw_between(one: User, other: User) -> None:
    """One has blocked the other."""
    _close_all(Q(author=one, to=other) | Q(author=other, to=one))
    players_changed(one.pk, other.pk)


def withdraw_from_club(club_id: str) -> None:
    """It is closing."""
    _close_all(Q(club=club_id))


def reveal_words(challenge_id: str | None = None) -> None:
    """Lift the seal of each word for many, or of this one, for which nobody can play any longer."""
    over = Challenge.objects.filter(
        Q(closed_at__isnull=False) | Q(expires_at__lte=timezone.now()), sealed=True
    )
    for key in (over.filter(pk=challenge_id) if challenge_id else over).values_list(
        "pk", flat=True
    ):
        with suppress(Refusal), transaction.atomic():
            offer = challenges.challenge(key, lock=True)
            attempts = words.attempts(offer)
            if not attempts.filter(result="").exists():
                unseal(Game.objects.filter(pk__in=attempts.values("game")))
                Challenge.objects.filter(pk=key).update(sealed=False)


def purge() -> None:
    now = timezone.now()
    lapsed = Challenge.objects.filter(expires_at__range=(now - CHALLENGE_LIFE, now))
    for offer in lapsed.filter(to__isnull=False, closed_at=None):
        settle(offer.get_absolute_url(), [NotificationKind.CHALLENGE])
    # A club's words are its record of who did what.
    Challenge.objects.filter(expires_at__lt=now - KEPT_FOR, club=None, sealed=False).delete()
    seeking = Presence.objects.at(SEEKING).values("user")
    Seek.objects.filter(since__lt=now - timedelta(hours=1)).exclude(user__in=seeking).delete()


def _opponent(author: User, terms: Terms, name: str, in_lobby: bool) -> User:
    opponent = User.objects.named(name).filter(is_active=True, is_pupil=False).first()
    if opponent is None:
        raise Refusal("not_found", _("There is no player of that name."))
    if opponent == author:
        raise Refusal("own_challenge", _("You can't challenge yourself."))
    if in_lobby:
        raise bad_terms(_("A challenge is either public or for one player."))
    if terms.rated and opponent.is_guest:
        raise bad_terms(_("A guest can't play rated games."))
    social.check_challenge(author, opponent)
    return opponent


def _check_open(offer: Challenge) -> None:
    if offer.state != "open":
        raise Refusal("challenge_closed", challenges.why_closed(offer))


def _close_all(which: Q) -> None:
    for offer in Challenge.objects.select_for_update().filter(which, closed_at=None).order_by("pk"):
        _close(offer)


def _close(offer: Challenge) -> None:
    offer.closed_at = timezone.now()
    offer.save(update_fields=["closed_at", "declined", "game_id"])
    if offer.to_id:
        settle(offer.get_absolute_url(), [NotificationKind.CHALLENGE])
    if offer.sealed:
        reveal_words(offer.id)
    _announce(offer)
