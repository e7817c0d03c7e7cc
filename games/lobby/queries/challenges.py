from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.clubs.naming import Names
from games.core import damage
from games.core.damage import readable
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.lobby.models import Challenge, ChallengeQuerySet
from games.rules.base import Json

MOST_CHALLENGES = 200


def every_challenge() -> ChallengeQuerySet:
    return Challenge.objects.select_related("author", "to")


def challenge(challenge_id: str, *, lock: bool = False) -> Challenge:
    among = every_challenge().select_for_update(of=["self"]) if lock else every_challenge()
    with damage.reading(Challenge, challenge_id, *damage.UNREADABLE):
        found = among.filter(pk=challenge_id).first() if is_id(challenge_id) else None
    if found is None:
        raise no_such_challenge()
    return found


def seen_by(challenge_id: str, user: User | None, *, lock: bool = False) -> Challenge:
    offer = challenge(challenge_id, lock=lock)
    if offer.members_only and not clubs.is_in(offer.club_id, user):
        message = _("This word is for a club's members. Join the club, or open your card, first.")
        raise Refusal("not_found", message)
    return offer


def is_in_charge(offer: Challenge, user: User | None) -> bool:
    return clubs.leads(offer.club_id, user) if offer.members_only else user == offer.author


def no_such_challenge() -> Refusal:
    return Refusal("not_found", _("There is no such challenge. Check the link."))


def newest(offers: QuerySet[Challenge]) -> list[Challenge]:
    return readable(offers.order_by("-made_at"), slice(MOST_CHALLENGES))


def public_challenges() -> list[Challenge]:
    return newest(every_challenge().listed())


def challenges_to(user: User) -> list[Challenge]:
    return newest(every_challenge().open().filter(to=user))


def challenges_by(user: User) -> list[Challenge]:
    return newest(every_challenge().open().filter(author=user))


def describe(offer: Challenge, names: Names) -> Json:
    """Without the setup, which may be a secret."""
    return {
        "id": offer.id,
        "url": offer.get_absolute_url(),
        "game": offer.game_id or None,
        "state": offer.state,
        "kind": offer.kind,
        "author": names.of_author(offer.author, offer.club_id),
        "rating": offer.rating,
        "provisional": offer.provisional,
        "to": names.of(offer.to) if offer.to else None,
        "rated": offer.rated,
        "public": offer.in_lobby,
        "private": not offer.public,
        "wait": offer.wait,
        "many": offer.many,
        "club": offer.club_id,
        "declined": offer.declined,
        "seat": offer.seat,
        "turn_seconds": offer.turn_seconds,
    }


def why_closed(offer: Challenge) -> str:
    if offer.declined:
        return _("This challenge was declined.")
    return {
        "accepted": _("Somebody has already accepted this invitation."),
        "cancelled": _("This invitation was cancelled."),
        "expired": _("This invitation has expired. Ask for a new one."),
    }[offer.state]
