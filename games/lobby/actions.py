"""Making, accepting and withdrawing challenges."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import limits
from games.core.refusals import Refusal
from games.lobby import queries
from games.lobby.models import Challenge, Presence, Seek
from games.play import starting
from games.play.storage.match import Match
from games.play.terms import Terms, bad_terms
from games.ratings.queries import skills
from games.realtime import bus

TOPIC = "lobby"
# Long enough for a reload, or for a socket to come back through another process.
HOLD = timedelta(seconds=7)
FIRST_HOLD = timedelta(seconds=30)
PRESENCE = timedelta(seconds=12)
# So that an old link says what became of it.
KEPT_FOR = timedelta(days=30)


def announce_change() -> None:
    bus.publish_on_commit(TOPIC, "changed", {})


def challenge(
    author: User, terms: Terms, to: str | None = None, *, held: bool = False
) -> Challenge:
    """`held` is for a page, which is about to open a socket: a public challenge goes with it."""
    if terms.kind.is_solo and terms.setup is None:
        raise bad_terms(_("Choose the secret word that your friend is to find."))
    opponent = _opponent(author, terms, to) if to is not None else None
    limits.check_rate("games", author.pk)
    limits.check_count(
        "challenges",
        Challenge.objects.open().filter(author=author).count(),
        _("You have %(limit)d open challenges. Cancel one first."),
    )
    now = timezone.now()
    made = Challenge(
        author=author,
        to=opponent,
        kind=terms.kind.name,
        turn_seconds=terms.turn_seconds,
        rated=terms.rated,
        public=terms.public,
        seat=terms.seat,
        setup=terms.setup,
        held_until=now + FIRST_HOLD if held and terms.public else None,
    )
    if terms.rated:
        [skill] = skills([author.pk], terms.kind.name, now)
        made.rating, made.provisional = round(skill.rating), skill.provisional
    made.save(force_insert=True)
    announce_change()
    return made


@transaction.atomic
def accept(challenge_id: str, user: User) -> Match:
    offer = queries.challenge(challenge_id, lock=True)
    _check_open(offer)
    if offer.author_id == user.pk:
        raise Refusal("own_challenge", _("This is your own challenge. Send the link to a friend."))
    if offer.to_id not in (None, user.pk):
        raise Refusal("forbidden", _("This challenge is for another player."))
    if offer.rated and user.is_guest:
        raise bad_terms(_("Sign up to play rated games."))
    starting.check_room(user)

    terms = offer.terms
    if terms.kind.is_solo:
        match = starting.start(terms, [user], setter=offer.author)
    else:
        match = starting.start(terms, starting.in_seat_order(terms, offer.author, user))
    offer.game_id = match.game.id
    _close(offer)
    return match


@transaction.atomic
def cancel(challenge_id: str, user: User) -> None:
    """The author withdraws it, or the player whom it names declines."""
    offer = queries.challenge(challenge_id, lock=True)
    if user.pk not in (offer.author_id, offer.to_id):
        raise Refusal("forbidden", _("Only its author can cancel a challenge."))
    if offer.game_id:
        _check_open(offer)
    if offer.state == "open":
        _close(offer)


def keep_listed(author_ids: Collection[int]) -> None:
    """These players have the lobby or an invitation open, so their public challenges stay."""
    public = Challenge.objects.open().filter(author__in=author_ids, public=True)
    public.update(held_until=timezone.now() + HOLD)


def mark_online(user_ids: Collection[int]) -> None:
    until = timezone.now() + PRESENCE
    # A guest may have been merged away since their socket opened.
    existing = User.objects.filter(pk__in=user_ids).order_by("pk").values_list("pk", flat=True)
    Presence.objects.bulk_create(
        [Presence(user_id=user_id, until=until) for user_id in existing],
        update_conflicts=True,
        update_fields=["until"],
        unique_fields=["user"],
    )


def hand_over(guest: User, user: User) -> None:
    """A guest has signed up or in."""
    Challenge.objects.filter(author=guest).update(author=user)
    Challenge.objects.filter(to=guest).update(to=user)
    Challenge.objects.open().filter(author=user, to=user).update(closed_at=timezone.now())
    announce_change()


def withdraw_all(user: User) -> None:
    """A player has been banned or deleted."""
    for theirs in (user.challenges, user.challenges_received):
        theirs.filter(closed_at__isnull=True).update(closed_at=timezone.now())
    Seek.objects.filter(user=user).delete()
    Presence.objects.filter(user=user).delete()
    announce_change()


def purge() -> None:
    now = timezone.now()
    Challenge.objects.filter(expires_at__lt=now - KEPT_FOR).delete()
    Seek.objects.filter(held_until__lt=now - timedelta(hours=1)).delete()
    Presence.objects.filter(until__lt=now).delete()


def _opponent(author: User, terms: Terms, name: str) -> User:
    opponent = User.objects.named(name).filter(is_active=True).first()
    if opponent is None:
        raise Refusal("not_found", _("There is no player of that name."))
    if opponent == author:
        raise Refusal("own_challenge", _("You can't challenge yourself."))
    if terms.public:
        raise bad_terms(_("A challenge is either public or for one player."))
    if terms.rated and opponent.is_guest:
        raise bad_terms(_("A guest can't play rated games."))
    return opponent


def _check_open(offer: Challenge) -> None:
    if offer.state != "open":
        raise Refusal("challenge_closed", queries.why_closed(offer))


def _close(offer: Challenge) -> None:
    offer.closed_at = timezone.now()
    offer.save(update_fields=["closed_at", "game_id"])
    announce_change()
