"""Shipped puzzles, put into a test's database."""

from games.dictionary import lexicon
from games.engines.puzzles import miner
from games.engines.puzzles.base import fingerprint
from games.puzzles.models import Puzzle


def shipped(goal):
    """The easiest first."""
    return [found for found in miner.starters()[1] if found.task.goal == goal]


def stocked(goal, index=0):
    puzzle = Puzzle.of(shipped(goal)[index], fingerprint(lexicon.current().lists))
    puzzle.save()
    return puzzle
