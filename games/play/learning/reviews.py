"""The review of a finished game: worked out once, by a worker, when somebody first asks."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core import limits, queueing
from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.play.bulls import notebooks
from games.play.live import snapshots
from games.play.models import Review
from games.play.storage.match import Match, load
from games.rules.base import Json, Outcome, Reason
from games.thinking import jobs

# After this long the task is taken for lost, and the next request queues it again.
LEASE = timedelta(seconds=12)


def request(match: Match, seat: int | None, address: str = "") -> Json | None:
    """The review as this seat may see it, or None while it is being worked out.

    A spectator is known by their address.
    """
    if not match.is_open_to(seat):
        raise Refusal("not_over", _("The review opens when the game is over for everybody."))
    if match.game.reason == Reason.ABORTED:
        raise Refusal("not_found", _("This game was cancelled, so it has no review."))
    review = Review.objects.filter(game=match.game).first()
    if review is None or review.result is None:
        _queue(match, address if seat is None else str(match.seats[seat].user_id), review)
        return None

    outcome = Outcome(match.game.winner, Reason(match.game.reason))
    meaning = match.kind.explain(match.view(0), review.result["moves"], outcome, seat, match.words)
    answer = {**review.result, **meaning, "spellings": spellings_in(review.result)}
    if match.kind.wrong_marks:
        answer["wrong_marks"] = []
        if seat is not None:
            marks = notebooks.marks_of(match.seats[seat])
            answer["wrong_marks"] = list(match.kind.wrong_marks(marks, match.view(seat)["secret"]))
    return answer


def _queue(match: Match, asker: str, known: Review | None) -> None:
    now = timezone.now()
    if known is None:
        limits.check_rate("reviews", asker)
        is_due = Review.objects.get_or_create(game=match.game, defaults={"queued_at": now})[1]
    else:
        lost = Review.objects.filter(pk=known.pk, queued_at__lt=now - LEASE)
        # A page asks again and again, and on SQLite even an update of nothing holds moves up.
        is_due = known.queued_at < now - LEASE and bool(lost.update(queued_at=now))
    if is_due:
        queueing.queue("games.play.tasks.review", "slow", match.game.id, asker)


def line_up(game_id: str, asker: str) -> None:
    quick = load(game_id).kind.has_quick_review
    jobs.later("slow", ("review", game_id), asker, partial(work_out, game_id), quick=quick)


def work_out(game_id: str) -> None:
    pending = Review.objects.filter(game=game_id, result__isnull=True)
    if pending.exists():
        match = load(game_id)
        pending.update(result=jobs.run(match.kind.review, match.view(0), lexicon.current().lists))


def spellings_in(value: object) -> dict[str, str]:
    """Of the words anywhere in an engine's answer."""
    return snapshots.spellings(_texts(value))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
