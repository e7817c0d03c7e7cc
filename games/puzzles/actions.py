from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_players
from accounts.models import User
from games.core import limits
from games.core.refusals import Refusal, unauthenticated
from games.dictionary import lexicon
from games.engines.puzzles import judging
from games.engines.puzzles.base import Goal, Judgement, Verdict
from games.play.live.snapshots import spellings
from games.puzzles import legality, queries, rating, stock
from games.puzzles.models import Attempt, Puzzle
from games.rules.base import Json
from games.thinking import jobs


def try_moves(puzzle_id: str, user: User, raw_moves: list[Json]) -> Json:
    """The verdict on the solver's moves so far. With none, they give up."""
    puzzle = queries.puzzle_with(puzzle_id)
    if len(raw_moves) > 1 and puzzle.goal != Goal.WIN_IN_TWO:
        raise Refusal("bad_request", _("This puzzle takes one move."))
    limits.check_rate("thinking", user.pk)
    moves = legality.read(puzzle, raw_moves)
    if moves:
        legality.check(puzzle, moves[:1], user)
    judged = _judge(puzzle, moves[:1], user)
    if len(moves) > 1 and judged.verdict == Verdict.CONTINUE and judged.reply:
        legality.check(puzzle, [moves[0], judged.reply, moves[1]], user)
        judged = _judge(puzzle, moves, user)

    player = None
    if judged.verdict != Verdict.CONTINUE:
        player = _record(puzzle, user, solved=judged.verdict == Verdict.SOLVED)
    shown = [_word_of(puzzle, move) for move in (judged.reply, *(judged.line or ())) if move]
    return judged._asdict() | {"player": player, "spellings": spellings(shown)}


def _judge(puzzle: Puzzle, moves: list[Json], user: User) -> Judgement:
    judged = jobs.ask(user.pk, judging.judge, puzzle.task, moves, lexicon.current().lists)
    if judged is None:
        stock.retire(puzzle)
        raise queries.withdrawn()
    return judged


def _word_of(puzzle: Puzzle, move: Json) -> str:
    return move.get("word") or "".join(puzzle.view["letters"][c] for c in move.get("cells", ()))


@transaction.atomic
def _record(puzzle: Puzzle, user: User, *, solved: bool) -> Json:
    lock_players([user.pk])
    # A guest may have joined an account while the verdict was worked out.
    if not User.objects.filter(pk=user.pk, is_active=True).exists():
        raise unauthenticated()
    last, change = queries.last_attempt(user), None
    if not puzzle.attempts.filter(user=user).exists():
        attempt = Attempt(user=user, puzzle=puzzle, solved=solved)
        rating.rate(attempt, last)
        attempt.save()
        last, change = attempt, round(attempt.after) - round(attempt.before)
    skill = rating.skill_at(last, timezone.now())
    return {"rating": round(skill.rating), "provisional": skill.provisional, "change": change}


def merge(guest: User, user: User) -> None:
    """The earlier try at each puzzle stands, and the rating is worked out again from them all."""
    if not Attempt.objects.filter(user=guest).exists():
        return
    both = Attempt.objects.filter(user__in=[guest, user])
    first: dict[str, Attempt] = {}
    for attempt in both.select_related("puzzle").order_by("at", "id"):
        first.setdefault(attempt.puzzle_id, attempt)
    both.delete()
    last = None
    for attempt in first.values():
        attempt.pk, attempt.user = None, user
        rating.rate(attempt, last)
        last = attempt
    Attempt.objects.bulk_create(first.values(), batch_size=500)
