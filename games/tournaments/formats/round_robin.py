"""A round robin: everybody meets everybody once, a round at a time."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.tournaments.formats.base import WIN, Place, Score, places, points_of

FEWEST, MOST = 3, 12


class Meeting(NamedTuple):
    seats: tuple[int, int]
    winner: int | None
    is_forfeit: bool = False


def schedule(players: Sequence[int]) -> list[list[tuple[int, int | None]]]:
    """Each round's pairs, in seat order, with None beside whoever has a bye.

    An odd number sit in a circle, and in each round those whose numbers have one sum meet. Each
    moves first against the half of the circle ahead of them. With an even number, the last player
    meets whoever would have had the bye.
    """
    circle = len(players) - (len(players) + 1) % 2
    last = players[-1] if circle < len(players) else None
    rounds = []
    for total in range(circle):
        pairs: list[tuple[int, int | None]] = []
        for one in range(circle):
            other = (total - one) % circle
            if one == other and last is not None and one % 2:
                pairs.append((last, players[one]))
            elif one == other:
                pairs.append((players[one], last))
            elif (other - one) % circle <= circle // 2:
                pairs.append((players[one], players[other]))
        rounds.append(pairs)
    return rounds


def rank(players: Sequence[int], left: Collection[int], games: Sequence[Meeting]) -> list[Place]:
    """By points, and then by points from the games between those who are level. One who has left
    before half of their games is not ranked, and their games count for nobody."""
    played = Counter(
        player
        for game in games
        for seat, player in enumerate(game.seats)
        if not game.is_forfeit or seat == game.winner
    )
    ranked = {each for each in players if each not in left or 2 * played[each] >= len(players) - 1}
    results = [
        (player, game.seats[1 - seat], _points(seat, game))
        for game in games
        if ranked.issuperset(game.seats)
        for seat, player in enumerate(game.seats)
    ]
    scores = {}
    for player in ranked:
        own = [points for one, _other, points in results if one == player]
        scores[player] = Score(player, sum(own), len(own), own.count(WIN))
    between_level: Counter[int] = Counter()
    for one, other, points in results:
        between_level[one] += points * (scores[one].points == scores[other].points)
    return places(scores.values(), lambda score: (-score.points, -between_level[score.player]))


def _points(seat: int, game: Meeting) -> int:
    """A game that both have forfeited is no draw."""
    return 0 if game.is_forfeit and game.winner is None else points_of(seat, game.winner)
