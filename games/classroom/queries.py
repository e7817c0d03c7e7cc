"""What is going on in a club."""

from typing import NamedTuple

from games.clubs import queries as clubs
from games.clubs.models import Club, Member
from games.lobby.models import Challenge
from games.lobby.queries.words import words_of
from games.play.kinds import RATED_KINDS
from games.play.models import Seat
from games.rules.base import Json

MOST_CLOSED_WORDS = 3


def games_under_way(club: Club) -> dict[int | None, str]:
    """By member: their newest game for two, whether a leader paired it or a tournament did."""
    seats = Seat.objects.filter(game__club=club, result="", kind__in=RATED_KINDS)
    own = seats.filter(user__in=club.members.filter(is_removed=False).values("user"))
    return dict(own.order_by("pk").values_list("user", "game"))


def describe(club: Club) -> Json:
    """What any member may know."""
    return {
        "id": club.id,
        "url": club.get_absolute_url(),
        "name": club.name,
        "is_class": club.is_class,
        "closed": club.is_closed,
        "members": [{"name": each.name, "leader": each.is_leader} for each in clubs.members(club)],
        "here": [each.name for each in clubs.present(club)],
    }


class Word(NamedTuple):
    """A word for many, as one member finds it."""

    offer: Challenge
    own_seat: Seat | None


def words(place: Member) -> list[Word]:
    """The open ones, and then the latest others that this member led or played."""
    club, user = place.club, place.user
    offers = words_of(club)
    closed = [each for each in offers if each.state != "open"][:MOST_CLOSED_WORDS]
    shown = [each for each in offers if each.state == "open"] + closed
    seats = user.seats.filter(game__club=club, game__source_id__in=[each.id for each in shown])
    own = {seat.game.source_id: seat for seat in seats.select_related("game")}
    return [
        Word(each, own.get(each.id))
        for each in shown
        if each.state == "open" or each.id in own or place.is_leader
    ]
