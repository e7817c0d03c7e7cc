from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import days
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.play.live.snapshots import spellings
from games.puzzles import rating
from games.puzzles.models import Attempt, Puzzle
from games.ratings.glicko import Skill
from games.rules.base import Json

GRAPHED = 200


class Record(NamedTuple):
    skill: Skill
    tried: int
    solved: int
    latest: list[Attempt]
    """The oldest first."""


def withdrawn() -> Refusal:
    return Refusal("not_found", _("The dictionary has changed, and this puzzle is withdrawn."))


def puzzle_with(puzzle_id: str) -> Puzzle:
    puzzle = Puzzle.objects.filter(pk=puzzle_id).first() if is_id(puzzle_id) else None
    if puzzle is None:
        raise Refusal("not_found", _("There is no such puzzle. Check the link."))
    if puzzle.retired:
        raise withdrawn()
    return puzzle


def last_attempt(user: User | None) -> Attempt | None:
    return Attempt.objects.filter(user=user).order_by("-id").first() if user else None


def record_of(user: User | None) -> Record:
    if user is None:
        return Record(rating.NEWCOMER, 0, 0, [])
    attempts = Attempt.objects.filter(user=user)
    latest = list(attempts.order_by("-id")[:GRAPHED])
    if not latest:
        return record_of(None)
    counts = attempts.aggregate(tried=Count("pk"), won=Count("pk", filter=Q(solved=True)))
    skill = rating.skill_at(latest[0], timezone.now())
    return Record(skill, counts["tried"], counts["won"], latest[::-1])


def today(user: User | None) -> dict[str, str]:
    """By game, how the player has fared at the day's puzzle."""
    states = {"slovoboy": "new", "bulls": "new"}
    if user:
        tried = Attempt.objects.filter(user=user, puzzle__days__day=days.today())
        for kind, solved in tried.values_list("puzzle__days__kind", "solved"):
            states[kind] = "solved" if solved else "lost"
    return states


def shown(puzzle: Puzzle, user: User | None, origin: str) -> Json:
    words = puzzle.view.get("played") or [clue["word"] for clue in puzzle.view.get("guesses", ())]
    return {
        "id": puzzle.id,
        "url": origin + puzzle.get_absolute_url(),
        "goal": puzzle.goal,
        "kind": puzzle.kind,
        "rating": puzzle.rating,
        "seat": puzzle.seat,
        "view": puzzle.view,
        "spellings": spellings(words),
        "tried": user is not None and puzzle.attempts.filter(user=user).exists(),
    }
