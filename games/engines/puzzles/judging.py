"""A puzzle of any goal: the verdict on a try, and whether it is still a puzzle."""

from collections.abc import Sequence

from games.engines.puzzles import clues, tactics
from games.engines.puzzles.base import Flawed, Goal, Judgement, Task
from games.rules.base import Json
from games.rules.words import WordLists


def judge(task: Task, moves: Sequence[Json], lists: WordLists) -> Judgement | None:
    """The moves are legal; none gives up. None if the dictionary has left it no answer."""
    try:
        return (clues if task.goal == Goal.DEDUCE else tactics).judge(task, moves, lists)
    except Flawed:
        return None


def rating_of(task: Task, lists: WordLists) -> int | None:
    """None if it breaks a rule that every puzzle keeps."""
    try:
        return (clues if task.goal == Goal.DEDUCE else tactics).rate(task, lists)
    except Flawed:
        return None


def are_sound(tasks: Sequence[Task], lists: WordLists) -> list[bool]:
    return [rating_of(task, lists) is not None for task in tasks]
