"""The stock of puzzles: the shipped ones, those that the miner adds, and retiring the spoilt."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from random import Random

from django.db.models import Count
from django.utils import timezone

from games.dictionary import lexicon
from games.engines.puzzles import judging, miner
from games.engines.puzzles.base import Found, Goal, fingerprint
from games.play.models import Game
from games.play.storage.match import load
from games.puzzles.models import Mined, Puzzle
from games.thinking import jobs

PLENTY = 5000
"""Of each goal. Beyond that the worker stops looking."""
BATCH = 10
EASIEST_MINED = 800
"""The easier ones, which a newcomer meets first, are shipped: they were picked for variety."""
# A game's ending is stamped a moment before it is committed.
_SETTLING = timedelta(seconds=5)


def seed() -> None:
    """Add those of the shipped puzzles that the site lacks."""
    sound_under, found = miner.starters()
    _add(found, sound_under)


def sound(puzzles: Sequence[Puzzle], asker: object = None) -> list[Puzzle]:
    """Those that the dictionary in force leaves whole; the rest are retired. A request names its
    `asker`, and a job in a lane doesn't."""
    lists = lexicon.current().lists
    now = fingerprint(lists)
    if doubtful := [puzzle for puzzle in puzzles if puzzle.sound_under != now]:
        tasks = [puzzle.task for puzzle in doubtful]
        if asker is None:
            verdicts = jobs.run(judging.are_sound, tasks, lists)
        else:
            verdicts = jobs.ask(asker, judging.are_sound, tasks, lists)
        for puzzle, is_sound in zip(doubtful, verdicts, strict=True):
            if is_sound:
                puzzle.sound_under = now
                puzzle.save(update_fields=["sound_under"])
            else:
                retire(puzzle)
    return [puzzle for puzzle in puzzles if not puzzle.retired]


def retire(puzzle: Puzzle) -> None:
    puzzle.retired = True
    puzzle.save(update_fields=["retired"])


def tend() -> None:
    """A little of each chore, so that none holds an engine process for long."""
    now = fingerprint(lexicon.current().lists)
    sound(list(Puzzle.objects.filter(retired=False).exclude(sound_under=now)[: 2 * BATCH]))
    if min(counts().values()) < PLENTY:
        mine_games()
        mine_once()


def counts() -> dict[str, int]:
    stocked = dict(Puzzle.objects.filter(retired=False).values_list("goal").annotate(Count("pk")))
    return {goal: stocked.get(goal, 0) for goal in Goal}


def mine_once(most: int | None = None) -> int:
    """Look for the scarcest goal. Returns how many puzzles were added."""
    lists, stocked = lexicon.current().lists, counts()
    goal = min(stocked, key=stocked.__getitem__)
    found = jobs.run(miner.mine, goal, lists, Random())
    return _add(_not_easiest(found)[:most], fingerprint(lists))


def mine_games(most: int | None = None) -> int:
    """Look through the latest public games that have ended since the last time."""
    lists, until = lexicon.current().lists, timezone.now() - _SETTLING
    games = Game.objects.filter(public=True, ended_at__lte=until)
    if mined := Mined.objects.first():
        games = games.filter(ended_at__gt=mined.until)
    # Whoever else may yet play for a secret must not meet it here.
    games = games.filter(members_only=False, sealed=False, day=None, setter=None)
    Mined.objects.update_or_create(pk=1, defaults={"until": until})
    found = [
        puzzle
        for game_id in games.order_by("-ended_at").values_list("pk", flat=True)[:BATCH]
        for puzzle in jobs.run(miner.in_game, load(game_id).view(None), lists, Random(game_id))
    ]
    return _add(_not_easiest(found)[:most], fingerprint(lists))


def _not_easiest(found: Iterable[Found]) -> list[Found]:
    return [each for each in found if each.rating >= EASIEST_MINED]


def _add(found: Iterable[Found], sound_under: str) -> int:
    new = {puzzle.key: puzzle for puzzle in (Puzzle.of(each, sound_under) for each in found)}
    for key in Puzzle.objects.filter(key__in=new).values_list("key", flat=True):
        del new[key]
    return len(Puzzle.objects.bulk_create(new.values(), batch_size=500, ignore_conflicts=True))
