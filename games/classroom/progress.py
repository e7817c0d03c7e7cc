"""Who has done what: the leader's one table, with those who haven't begun."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.clubs import queries as clubs
from games.clubs.models import Club, Member
from games.core.damage import readable
from games.core.spreadsheets import Rows
from games.dictionary import lexicon
from games.lobby.queries.words import words_of
from games.play.models import Result, Seat
from games.tournaments import queries as tournaments
from games.tournaments.models import Format, State
from games.tournaments.standings import Standings


class Activity(NamedTuple):
    id: str
    title: str
    url: str
    at: datetime
    words: int
    """How many secrets it sets, which makes it homework. An arena or a round robin has none."""


class Mark(NamedTuple):
    """One member's part in one activity."""

    activity: Activity
    played: int
    won: int
    is_playing: bool

    @property
    def state(self) -> str:
        if not (self.played or self.is_playing):
            return "not_begun"
        return "done" if self.played >= self.activity.words else "begun"

    @property
    def text(self) -> str:
        counts = {"won": self.won, "played": self.played, "words": self.activity.words}
        if not self.activity.words:
            return _("Won %(won)d of %(played)d") % counts if self.played else "—"
        return {
            "not_begun": pgettext("homework", "Not begun"),
            "begun": _("Begun: played %(played)d of %(words)d"),
            "done": _("Done: found %(won)d of %(words)d"),
        }[self.state] % counts


@dataclass
class Line:
    member: Member
    """In another class, if they have been moved there."""
    games: int = 0
    wins: int = 0
    other_games: int | None = None
    """Outside the club. Only a pupil's are the leader's business."""
    marks: list[Mark] = field(default_factory=list)
    not_found: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


class Table(NamedTuple):
    activities: list[Activity]
    lines: list[Line]


def table(leader: Member) -> Table:
    """The newest activities and words come first."""
    spell = lexicon.current().spelling
    club, activities = leader.club, _activities(leader)
    everybody = clubs.members(club) + _moved(leader)
    lines = {
        each.user_id: Line(each) for each in everybody if not (club.is_class and each.is_leader)
    }
    seats = Seat.objects.filter(game__club=club, user__in=list(lines)).order_by("-pk")
    results: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    begun = seats.exclude(result=Result.ABORTED).exclude(result="", game__moves=[])
    begun = begun.exclude(game__in=_void_games(club))
    for user_id, source_id, result in begun.values_list("user", "game__source_id", "result"):
        results[user_id, source_id][result] += 1
        lines[user_id].games += bool(result)
        lines[user_id].wins += result == Result.WIN

    missed = seats.filter(kind="bulls", result=Result.LOSS)
    if not club.is_class:  # Its leaders play too.
        missed = missed.filter(Q(game__sealed=False) | Q(game__setter=leader.user))
    for user_id, secret in missed.values_list("user", "game__setup__secret"):
        lines[user_id].not_found += [spell(secret)] if isinstance(secret, str) else []
    for user_id, refused in seats.exclude(refused_words="").values_list("user", "refused_words"):
        lines[user_id].refused += refused.split()

    pupils = [each.user_id for each, _key in clubs.cards(leader)]
    others = Seat.objects.filter(user__in=pupils).exclude(result__in=["", Result.ABORTED])
    counts = dict(others.exclude(game__club=club).values_list("user").annotate(Count("pk")))
    for user_id, line in lines.items():
        line.other_games = counts.get(user_id, 0) if user_id in pupils else None
        line.not_found, line.refused = _once_each(line.not_found), _once_each(line.refused)
        for activity in activities:
            own = results[user_id, activity.id]
            line.marks.append(Mark(activity, own.total() - own[""], own[Result.WIN], own[""] > 0))
    return Table(activities, list(lines.values()))


def sheet(whole: Table) -> Rows:
    heading = [_("Name"), pgettext("how many", "Games"), _("Wins"), _("Other games")]
    heading += [_("Words not found"), _("Tried, and not in the dictionary")]
    yield heading + [f"{each.title}, {localdate(each.at):%d.%m.%Y}" for each in whole.activities]
    for line in whole.lines:
        wrong = [", ".join(line.not_found), ", ".join(line.refused)]
        marks = [mark.text for mark in line.marks]
        yield [line.member.name, line.games, line.wins, line.other_games, *wrong, *marks]


def _activities(leader: Member) -> list[Activity]:
    held = tournaments.of_club(leader.club).filter(is_called_off=False).exclude(state=State.WAITING)
    found = [
        Activity(
            each.id,
            each.name,
            each.get_absolute_url(),
            each.starts_at or each.made_at,
            len(each.secrets),
        )
        for each in readable(held)
    ]
    found += [
        Activity(each.id, _("One word for many"), each.get_absolute_url(), each.made_at, 1)
        for each in words_of(leader.club)
    ]
    return sorted(found, key=lambda each: each.at, reverse=True)


def _moved(leader: Member) -> list[Member]:
    """Those who played here and are now in a sister class, each by their place there."""
    played = Seat.objects.filter(game__club=leader.club).values("user")
    here = leader.club.members.values("user")
    there = clubs.insiders().filter(club__in=clubs.sister_classes(leader), user__in=played)
    return list(
        {
            each.user_id: each for each in there.exclude(user__in=here).select_related("club")
        }.values()
    )


def _void_games(club: Club) -> list[str]:
    left = tournaments.of_club(club).filter(
        format=Format.ROUND_ROBIN, entrants__status__in=["left", "removed"]
    )
    tables = map(Standings, readable(left.distinct()))
    return [game.game_id for each in tables for game in each.pairings if each.is_void(game)]


def _once_each(words: list[str]) -> list[str]:
    return list(dict.fromkeys(words))
