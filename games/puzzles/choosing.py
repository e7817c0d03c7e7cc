"""Which puzzle to show. One that the dictionary has spoilt is retired on the way."""

from random import SystemRandom

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import days, refusals
from games.core.refusals import Refusal
from games.engines.puzzles.base import EASIEST, Goal
from games.puzzles import queries, stock
from games.puzzles.models import Attempt, DailyPuzzle, Puzzle

DAILY_RATINGS = (900, 1500)
WARM_UP = 5
"""A player gets the easiest puzzles of a goal until they have solved this many."""
_AT_ONCE = 3
_ROUNDS = 8

rng = SystemRandom()


def by_id(puzzle_id: str, asker: object) -> Puzzle:
    puzzle = queries.puzzle_with(puzzle_id)
    if not stock.sound([puzzle], asker):
        raise queries.withdrawn()
    return puzzle


def next_for(user: User | None, goal: str | None, asker: object) -> Puzzle:
    """The same one until it is tried, so that a reload is no way round a hard puzzle."""
    if not (last := queries.last_attempt(user)):
        return _nearest(_open(goal), EASIEST, asker)
    attempts = Attempt.objects.filter(user=user)
    untried = _open(goal).filter(~Exists(attempts.filter(puzzle=OuterRef("pk"))))
    # A rating leaps at first, and one goal says little about another.
    solved = attempts.filter(solved=True).values("puzzle__goal").annotate(count=Count("pk"))
    unlearnt = untried.exclude(goal__in=solved.filter(count__gte=WARM_UP).values("puzzle__goal"))
    if unlearnt.exists():
        return _nearest(unlearnt, EASIEST, asker)
    return _nearest(untried, round(last.after), asker)


def of_the_day(kind: str, asker: object) -> Puzzle:
    """Drawn when the day's first player comes. СловоБой's two goals take turns."""
    day = days.today()
    known = DailyPuzzle.objects.filter(day=day, kind=kind).select_related("puzzle").first()
    if known and not known.puzzle.retired and stock.sound([known.puzzle], asker):
        return known.puzzle
    goal = Goal.DEDUCE if kind == "bulls" else (Goal.SAVE, Goal.WIN_IN_TWO)[day.toordinal() % 2]
    unused = _open(goal).filter(days=None)
    # One that nobody has met is new to everybody.
    pools = (unused.filter(attempts=None, rating__range=DAILY_RATINGS), unused, _open(goal))
    pool = next((pool for pool in pools if pool.exists()), unused)
    drawn = _nearest(pool, rng.randint(*DAILY_RATINGS), asker)
    if known:
        DailyPuzzle.objects.filter(pk=known.pk, puzzle=known.puzzle).update(puzzle=drawn)
    return DailyPuzzle.objects.get_or_create(day=day, kind=kind, defaults={"puzzle": drawn})[
        0
    ].puzzle


def _open(goal: str | None) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(retired=False, goal__in=[goal] if goal else list(Goal))


def _nearest(puzzles: QuerySet[Puzzle], rating: int, asker: object) -> Puzzle:
    for _round in range(_ROUNDS):
        near = [
            *puzzles.filter(rating__gte=rating).order_by("rating", "pk")[:_AT_ONCE],
            *puzzles.filter(rating__lt=rating).order_by("-rating", "pk")[:_AT_ONCE],
        ]
        if not near:
            raise Refusal("not_found", _("You have tried them all. New puzzles come every day."))
        for puzzle in sorted(near, key=lambda each: abs(each.rating - rating)):
            if stock.sound([puzzle], asker):
                return puzzle
    raise refusals.unavailable()
