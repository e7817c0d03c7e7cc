"""A player's puzzle rating: Glicko-2, with each first try as a game against the puzzle."""

from datetime import datetime

from games.puzzles.models import Attempt
from games.ratings import glicko
from games.ratings.glicko import Skill

NEWCOMER = Skill(rating=800)
"""Near the easiest puzzles, so that the second one is no leap from the first."""
PUZZLE_DEVIATION = 100.0


def skill_at(last: Attempt | None, now: datetime) -> Skill:
    return glicko.after_idling(last.skill, now - last.at) if last else NEWCOMER


def rate(attempt: Attempt, last: Attempt | None) -> None:
    """Fill in an attempt's figures from the one before it."""
    skill = skill_at(last, attempt.at)
    game = (Skill(attempt.puzzle.rating, PUZZLE_DEVIATION), float(attempt.solved))
    attempt.before = skill.rating
    attempt.after, attempt.deviation, attempt.volatility = glicko.after_period(skill, [game])
