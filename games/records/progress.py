"""How a player is getting on alone and against the computer. Practice has no part in it."""

from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.db.models import F

from accounts.models import User
from games.engines.slovoboy.moments import cells_taken
from games.play.kinds import opponent_in
from games.play.kinds.opponents import SLOVOBOY, Opponent
from games.play.learning import ladder
from games.play.models import EARNED, Result, Seat
from games.ratings.glicko import Skill, after_period
from games.records import history
from games.records.queries import GRAPHED_GAMES
from games.rules.bulls import MOST_GUESSES

BEST_WORDS, SEARCHED_GAMES = 5, 20
AVERAGED_GAMES = 10
_OPPONENTS_DEVIATION = 60.0
# By the computer's result.
_SCORES: dict[str, float] = {Result.LOSS: 1.0, Result.DRAW: 0.5, Result.WIN: 0.0}


class Step(NamedTuple):
    """What one game did to a figure."""

    before: float
    after: float
    at: datetime


class BestWord(NamedTuple):
    word: str
    cells: int
    game: str


class Progress(NamedTuple):
    beaten: list[Opponent]
    skill: list[Step]
    guesses: list[Step]
    best_words: list[BestWord]


def progress_of(user: User, reader: User | None) -> Progress:
    beaten = ladder.beaten_by(user)
    return Progress(
        [each for each in SLOVOBOY if each in beaten],
        _skill(user),
        _guesses(user),
        _best_words(user, reader),
    )


def _skill(user: User) -> list[Step]:
    """Glicko-2 over the latest games against СловоБой's opponents, on the scale of their ratings.
    It isn't stored, so it follows when they are rated anew."""
    seats = ladder.met_by(user).filter(game__assisted=False, result__in=_SCORES)
    latest = seats.annotate(at=F("game__ended_at")).order_by("-pk")[:GRAPHED_GAMES]
    skill, steps = Skill(SLOVOBOY[0].rating), []
    for seat in sorted(latest, key=lambda seat: seat.at):
        opponent = opponent_in(seat)
        assert opponent
        game = (Skill(opponent.rating, _OPPONENTS_DEVIATION), _SCORES[seat.result])
        before, skill = skill, after_period(skill, [game])
        steps.append(Step(before.rating, skill.rating, seat.at))
    return steps


def _guesses(user: User) -> list[Step]:
    """A running mean over the latest solo games. As on the leaderboard, a loss counts as 15."""
    seats = Seat.objects.filter(EARNED, user=user, kind="bulls", turns__gt=0)
    latest = seats.filter(result__in=_SCORES).order_by("-pk")[:GRAPHED_GAMES]
    counts: list[int] = []
    steps: list[Step] = []
    for at, result, turns in sorted(latest.values_list("game__ended_at", "result", "turns")):
        assert at
        counts.append(turns if result == Result.WIN else MOST_GUESSES + 1)
        mean = fmean(counts[-AVERAGED_GAMES:])
        steps.append(Step(steps[-1].after if steps else mean, mean, at))
    return steps


def _best_words(user: User, reader: User | None) -> list[BestWord]:
    """Those that took most cells, in the latest games that the history lists to this reader."""
    found: list[BestWord] = []
    for match, seat in history.page(user, reader, history.Filter("slovoboy"), SEARCHED_GAMES).games:
        if match.is_over and match.game.is_earned:
            view, words = match.view(None), match.words
            found += [
                BestWord(words.spelling(move["word"]), cells, match.game.id)
                for move, cells in zip(view["moves"], cells_taken(view), strict=True)
                if move["seat"] == seat.number and cells and move["word"] not in words.lists.rude
            ]
    best: dict[str, BestWord] = {}
    for each in sorted(found, key=lambda each: (-each.cells, -len(each.word))):
        best.setdefault(each.word, each)
    return list(best.values())[:BEST_WORDS]
