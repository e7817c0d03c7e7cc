from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

WIN, DRAW = 2, 1


class Score(NamedTuple):
    player: int
    points: int
    games: int
    wins: int = 0


class Place(NamedTuple):
    rank: int
    score: Score


def points_of(seat: int, winner: int | None) -> int:
    return DRAW if winner is None else WIN * (winner == seat)


def places(scores: Iterable[Score], key: Callable[[Score], Any]) -> list[Place]:
    """The lowest key first. Those who are level share a rank, and the next ranks are skipped."""
    ranked: list[Place] = []
    for number, score in enumerate(sorted(scores, key=lambda each: (key(each), each.player)), 1):
        is_level = ranked and key(ranked[-1].score) == key(score)
        ranked.append(Place(ranked[-1].rank if is_level else number, score))
    return ranked
