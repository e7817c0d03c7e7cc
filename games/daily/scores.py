"""How many guesses people took for the day's word. Counts give no letter away."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.clubs.models import Club, Member
from games.clubs.naming import Names
from games.core import days
from games.core.refusals import Refusal
from games.core.sql import many
from games.daily import sharing
from games.dictionary import lexicon
from games.play.models import Game, Result, Seat
from games.rules.bulls import MOST_GUESSES
from games.social import queries as social

NOT_FOUND = MOST_GUESSES + 1
WEEK = 7
MOST_CLUBS, MOST_IN_A_ROW = 3, 8


class Finish(NamedTuple):
    guesses: int
    game_id: str

    @property
    def is_found(self) -> bool:
        return self.guesses != NOT_FOUND


def _finishes(user_ids: Collection[int], since: date) -> dict[tuple[int, date], Finish]:
    seats = Seat.objects.filter(user__in=many(user_ids), day__gte=since).exclude(result="")
    return {
        (user_id, day): Finish(turns if result == Result.WIN else NOT_FOUND, game_id)
        for user_id, day, result, turns, game_id in seats.values_list(
            "user", "day", "result", "turns", "game"
        )
        if user_id and day
    }


class Entry(NamedTuple):
    name: str
    finish: Finish | None
    is_own: bool


class Circle(NamedTuple):
    club: Club | None
    """None for friends, with those who have come by a shared result."""
    entries: list[Entry]


def clubs_of(user: User) -> QuerySet[Member]:
    """The player's places in clubs that have a table."""
    return clubs.places_of(user).filter(club__is_class=False, club__is_closed=False)


def today(user: User) -> list[Circle]:
    """The best first, and then those who have yet to finish."""
    names, day = Names.read_by(user), days.today()
    circles: dict[Club | None, dict[int, str]] = {
        place.club: {each.user_id: each.name for each in clubs.members(place.club)}
        for place in clubs_of(user)[:MOST_CLUBS]
    }
    in_clubs = {user_id for members in circles.values() for user_id in members}
    compared = sharing.compared_with(user) - social.kept_apart([user.pk])[user.pk]
    others = [*social.friends(user), *User.objects.filter(pk__in=many(compared), is_active=True)]
    if friends := {each.pk: names.of(each) for each in others if each.pk not in in_clubs}:
        circles[None] = friends | {user.pk: names.of(user)}
    finishes = _finishes({*in_clubs, *friends, user.pk}, day)
    found = []
    for club, members in circles.items():
        entries = [
            Entry(name, finishes.get((pk, day)), pk == user.pk) for pk, name in members.items()
        ]
        entries.sort(key=lambda each: each.finish.guesses if each.finish else NOT_FOUND + 1)
        shown = [each for at, each in enumerate(entries) if at < MOST_IN_A_ROW or each.is_own]
        found.append(Circle(club, shown))
    return found


class Week(NamedTuple):
    member: Member
    finishes: list[Finish | None]

    @property
    def total(self) -> int:
        """A word that was missed counts as one that wasn't found."""
        return sum(each.guesses if each else NOT_FOUND for each in self.finishes)


class Table(NamedTuple):
    days: list[date]
    weeks: list[Week]
    """The fewest guesses first."""

    @property
    def leaders(self) -> list[Member]:
        best = min(week.total for week in self.weeks) if self.weeks else 0
        return [week.member for week in self.weeks if week.total == best < NOT_FOUND * WEEK]


def table(place: Member) -> Table:
    """A club's last seven days. A class's pupils aren't ranked before each other."""
    if place.club.is_class and not place.is_leader:
        raise Refusal("forbidden", _("Only the club's leaders can do that."))
    week = [days.today() - timedelta(days=back) for back in reversed(range(WEEK))]
    members = clubs.members(place.club)
    finishes = _finishes([each.user_id for each in members], week[0])
    weeks = [Week(each, [finishes.get((each.user_id, day)) for day in week]) for each in members]
    return Table(week, sorted(weeks, key=lambda each: each.total))


def count_finished(club: Club) -> int:
    """With today's word. A club's page is drawn again when it changes."""
    members = club.members.filter(is_removed=False).values("user")
    return Seat.objects.filter(user__in=members, day=days.today()).exclude(result="").count()


class Guesses(NamedTuple):
    name: str
    words: list[str]


def words_by_day(shown: Table, reader: Member) -> dict[date, list[Guesses]]:
    """Everybody's words, the latest day first, for the days on which the reader has finished."""
    own = next((week.finishes for week in shown.weeks if week.member == reader), [])
    finishes = {
        day: {week.member.name: done for week in shown.weeks if (done := week.finishes[at])}
        for at, day in reversed(list(enumerate(shown.days)))
        if own and own[at]
    }
    ids = [each.game_id for by_name in finishes.values() for each in by_name.values()]
    moves = dict(Game.objects.filter(pk__in=many(ids)).values_list("pk", "moves"))
    spell = lexicon.current().spelling
    return {
        day: [
            Guesses(name, [spell(move["word"]) for move in moves[done.game_id] if "word" in move])
            for name, done in by_name.items()
        ]
        for day, by_name in finishes.items()
    }
