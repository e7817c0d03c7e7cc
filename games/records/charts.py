"""Figures laid out for drawing."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from games.records.queries import Tally

_TICK = 25
_FEWEST_BARS = 8


class Change(Protocol):
    @property
    def before(self) -> Any: ...
    @property
    def after(self) -> Any: ...
    @property
    def at(self) -> Any: ...


class Graph(NamedTuple):
    points: str
    """For an SVG polyline in a box of 100 by 100, a step for each game."""
    ticks: tuple[int, int, int]
    """The ratings at the top, the middle and the bottom."""
    first: float
    last: float
    since: datetime
    until: datetime


class Bar(NamedTuple):
    guesses: int | None
    """None for the games lost."""
    games: int
    percent: int
    """Of the tallest bar."""


def rating_graph(
    changes: Sequence[Change], tick: int = _TICK, digits: int | None = None
) -> Graph | None:
    if not changes:
        return None
    ratings = [changes[0].before, *(change.after for change in changes)]
    bottom = math.floor(min(ratings) / tick) * tick
    half = max(math.ceil((max(ratings) - bottom) / 2 / tick), 1) * tick
    top = bottom + 2 * half
    points = " ".join(
        f"{100 * step / len(changes):.1f},{100 * (top - rating) / (top - bottom):.1f}"
        for step, rating in enumerate(ratings)
    )
    ticks = (top, bottom + half, bottom)
    first, last = round(ratings[0], digits), round(ratings[-1], digits)
    return Graph(points, ticks, first, last, changes[0].at, changes[-1].at)


def guess_bars(tally: Tally) -> list[Bar]:
    if not tally.score.games:
        return []
    most_guesses = max([_FEWEST_BARS, *tally.wins_by_turns])
    counts: dict[int | None, int] = {
        guesses: tally.wins_by_turns[guesses] for guesses in range(1, most_guesses + 1)
    }
    counts[None] = tally.score.losses
    tallest = max(counts.values())
    return [Bar(guesses, games, round(100 * games / tallest)) for guesses, games in counts.items()]
