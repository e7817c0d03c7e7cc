"""Words that one player has set for many."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User, translated
from games.clubs import queries as clubs
from games.clubs.models import Club
from games.clubs.naming import Names
from games.core.damage import readable
from games.core.refusals import Refusal
from games.lobby.models import Challenge
from games.lobby.queries.challenges import every_challenge, is_in_charge, newest
from games.play import naming
from games.play.models import Result, Seat
from games.rules.base import Json


def words_of(club: Club) -> list[Challenge]:
    return newest(every_challenge().filter(club=club))


def words_awaiting(user: User) -> list[Challenge]:
    """Those of the player's clubs that they have yet to begin."""
    led_by_others = clubs.places_of(user).filter(is_leader=False).values("club")
    begun = Seat.objects.filter(user=user, game__source_id=OuterRef("pk"))
    return newest(
        every_challenge()
        .open()
        .filter(~Exists(begun), club__in=led_by_others)
        .select_related("club")
    )


def words_ended(user: User, since: datetime) -> list[Challenge]:
    """The player's own words for many that have closed or run out since then."""
    ended = Q(closed_at__gt=since) | Q(closed_at=None, expires_at__range=(since, timezone.now()))
    return newest(every_challenge().filter(ended, author=user, many=True, members_only=False))


def attempts(offer: Challenge) -> QuerySet[Seat]:
    return Seat.objects.filter(game__setter=offer.author_id, game__source_id=offer.id)


def attempt_at(offer: Challenge, user: User) -> str | None:
    """The id of this player's game for a word for many."""
    return attempts(offer).filter(user=user).values_list("game", flat=True).first()


def results(offer: Challenge, reader: User | None) -> list[Json]:
    """Of a word for many, for its setter: the quickest first, then those still guessing."""
    if not (offer.many and is_in_charge(offer, reader)):
        raise Refusal("forbidden", _("Only whoever set a word for many sees its results."))
    seats = attempts(offer).select_related("user", "game").defer("game__setup").order_by("pk")
    states, names = {Result.WIN: "solved", "": "playing"}, Names.read_by(reader)
    rows: list[Json] = [
        {
            "name": translated(naming.name_at(seat, names)),
            "state": states.get(seat.result, "lost"),
            "guesses": len(seat.game.moves),
            "game": seat.game_id,
        }
        for seat in readable(seats)
    ]
    order = ["solved", "playing", "lost"]
    return sorted(rows, key=lambda row: (order.index(row["state"]), row["guesses"]))
