"""The figures of a profile."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal
from games.play.kinds import RATED_KINDS
from games.play.models import EARNED, Result, Seat
from games.ratings.glicko import Skill
from games.ratings.models import Rating, RatingChange

GRAPHED_GAMES = 200
_DECIDED = (Result.WIN, Result.DRAW, Result.LOSS)


class Rated(NamedTuple):
    skill: Skill
    games: int


class WinsAndLosses(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return sum(self)


class Tally:
    """How a player's games of one kind ended, practice aside."""

    def __init__(self) -> None:
        self.results: Counter[str] = Counter()
        self.wins_by_turns: Counter[int] = Counter()

    @property
    def score(self) -> WinsAndLosses:
        return WinsAndLosses(*(self.results[result] for result in _DECIDED))

    @property
    def mean_turns(self) -> float | None:
        """Of the games won."""
        turns = sum(turns * wins for turns, wins in self.wins_by_turns.items())
        return turns / self.score.wins if self.score.wins else None


def player_named(name: str) -> User:
    user = User.objects.named(name).filter(is_deleted=False, is_pupil=False).first()
    if user is None:
        raise Refusal("not_found", _("There is no player of that name."))
    return user


def ratings(user: User) -> dict[str, Rated]:
    """By kind. Deviations are today's, grown by the time since the last game."""
    now = timezone.now()
    played = {
        rating.kind: Rated(rating.skill_at(now), rating.games)
        for rating in Rating.objects.filter(user=user)
    }
    return {kind: played.get(kind, Rated(Skill(), 0)) for kind in RATED_KINDS}


def rating_changes(user: User, kind: str) -> list[RatingChange]:
    """The latest ones, oldest first."""
    changes = RatingChange.objects.filter(user=user, kind=kind).order_by("-at")
    return list(changes.only("before", "after", "at")[:GRAPHED_GAMES])[::-1]


def tallies(user: User) -> dict[str, Tally]:
    by_kind: dict[str, Tally] = defaultdict(Tally)
    seats = Seat.objects.filter(EARNED, user=user, result__in=_DECIDED)
    # A solo game that was left before its first guess is no loss.
    seats = seats.filter(Q(turns__gt=0) | Q(kind__in=RATED_KINDS))
    for kind, result, turns, games in seats.values_list("kind", "result", "turns").annotate(
        Count("pk")
    ):
        by_kind[kind].results[result] += games
        if result == Result.WIN:
            by_kind[kind].wins_by_turns[turns] += games
    return by_kind


def score_between(user: User, opponent: User) -> WinsAndLosses:
    seats = Seat.objects.filter(user=user, game__seats__user=opponent)
    results = dict(seats.values_list("result").annotate(Count("pk")))
    return WinsAndLosses(*(results.get(result, 0) for result in _DECIDED))
