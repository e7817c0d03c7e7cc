"""An arena: for a set time, whoever is free is paired with somebody near in the standings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.tournaments.formats.base import Place, Score, places

SECONDS_BEFORE_MEETING_AGAIN = 5


class Free(NamedTuple):
    player: int
    points: int
    last_opponent: int | None
    waited: float
    """In seconds."""
    first_seats: int
    """How many more games they have begun than not."""


def rank(scores: Iterable[Score]) -> list[Place]:
    return places(scores, lambda score: (-score.points, -score.wins))


def pair(free: Sequence[Free]) -> list[tuple[int, int]]:
    """Pairs, each in seat order. Whoever has waited longest chooses first."""
    by_points = sorted(free, key=lambda each: (-each.points, each.player))
    pairs: list[tuple[Free, Free]] = []
    stuck: list[Free] = []
    taken: set[Free] = set()
    for one in sorted(free, key=lambda each: -each.waited):
        if one in taken:
            continue
        others = _outwards(by_points, by_points.index(one))
        other = next((each for each in others if not _have_just_met(one, each)), None)
        by_points.remove(one)
        if other:
            by_points.remove(other)
            taken.add(other)
            pairs.append((one, other))
        else:
            stuck.append(one)
    while len(stuck) > 1:
        _unstick(stuck.pop(0), stuck.pop(0), pairs)
    seated = (sorted(two, key=lambda each: each.first_seats) for two in pairs)
    return [(first.player, second.player) for first, second in seated]


def _outwards(row: list[Free], index: int) -> Iterator[Free]:
    """The others, the nearest in points first."""
    above, below, points = index - 1, index + 1, row[index].points
    while above >= 0 or below < len(row):
        is_above_nearer = below == len(row) or (
            above >= 0 and row[above].points - points < points - row[below].points
        )
        yield row[above if is_above_nearer else below]
        above, below = (above - 1, below) if is_above_nearer else (above, below + 1)


def _have_just_met(one: Free, other: Free) -> bool:
    return one.last_opponent == other.player or other.last_opponent == one.player


def _unstick(one: Free, other: Free, pairs: list[tuple[Free, Free]]) -> None:
    """These two have just met. They trade partners with the nearest pair, or else meet again once
    they have waited a little for somebody new."""
    for two in sorted(pairs, key=lambda each: abs(each[0].points - one.points)):
        for mine, theirs in (two, two[::-1]):
            if not (_have_just_met(one, mine) or _have_just_met(other, theirs)):
                pairs.remove(two)
                pairs += [(one, mine), (other, theirs)]
                return
    if min(one.waited, other.waited) >= SECONDS_BEFORE_MEETING_AGAIN:
        pairs.append((one, other))
