"""A player's games, newest first, as one reader may see them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.play.models import Game, Seat
from games.play.queries import with_players
from games.play.storage.match import Match

PAGE = 20
# Beside the kinds: attempts at a day's word, and games played for a word that the player set.
DAILY, WORDS_SET = "daily", "set"


@dataclass(frozen=True)
class Filter:
    kind: str = ""
    result: str = ""
    rated: bool | None = None
    opponent: User | None = None
    before: int | None = None
    """Where the last page stopped. Unlike a page's number, it costs the same at any depth."""


class Played(NamedTuple):
    match: Match
    seat: Seat

    @property
    def opponent(self) -> Seat | None:
        return next((seat for seat in self.match.seats if seat is not self.seat), None)


class Page(NamedTuple):
    games: list[Played]
    next_before: int | None


def page(user: User, reader: User | None, wanted: Filter, size: int = PAGE) -> Page:
    seats = _matching(user, wanted)
    if reader != user:
        listed = Q(game__public=True)
        if reader:
            listed |= _seated(reader) | Q(game__setter=reader)
        seats = seats.filter(listed)
    found = list(seats.order_by("-pk").values_list("pk", "game", "number")[: size + 1])
    # Fetched apart, so that moves are read only for the games on this page.
    games = Game.objects.select_related("setter").prefetch_related(with_players())
    by_id = games.in_bulk([game_id for _pk, game_id, _number in found[:size]])
    played = []
    for _pk, game_id, number in found[:size]:
        match = Match(by_id[game_id], by_id[game_id].seats.all())
        played.append(Played(match, match.seats[number]))
    return Page(played, found[size - 1][0] if len(found) > size else None)


def _matching(user: User, wanted: Filter) -> QuerySet[Seat]:
    if wanted.kind == WORDS_SET:
        seats = Seat.objects.filter(game__setter=user)
    elif wanted.kind == DAILY:
        seats = Seat.objects.filter(user=user, game__day__isnull=False)
    elif wanted.kind:
        seats = Seat.objects.filter(user=user, kind=wanted.kind)
    else:
        seats = Seat.objects.filter(user=user)
    if wanted.result:
        seats = seats.filter(result=wanted.result)
    if wanted.rated is not None:
        seats = seats.filter(game__rated=wanted.rated)
    if wanted.opponent:
        seats = seats.filter(_seated(wanted.opponent)).exclude(user=wanted.opponent)
    return seats.filter(pk__lt=wanted.before) if wanted.before else seats


def _seated(user: User) -> Q:
    return Q(Exists(Seat.objects.filter(game=OuterRef("game"), user=user)))
