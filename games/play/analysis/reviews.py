"""The review of a finished game: worked out once, by a worker, when somebody first asks."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core import queueing
from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.play.bulls import notebooks
from games.play.live import snapshots
from games.play.models import Review
from games.play.storage.match import Match, load
from games.rules.base import Json

# After this long the task is taken for lost, and the next request queues it again.
LEASE = timedelta(seconds=12)


def request(match: Match, seat: int | None) -> Json | None:
    """The review as this seat may see it, or None while it is being worked out."""
    if not match.is_open_to(seat):
        raise Refusal("not_over", _("The review opens when the game is over for everybody."))
    now = timezone.now()
    review, is_new = Review.objects.get_or_create(game=match.game, defaults={"queued_at": now})
    if review.result is None:
        lost = Review.objects.filter(pk=review.pk, queued_at__lt=now - LEASE)
        if is_new or lost.update(queued_at=now):
            queueing.queue("games.play.tasks.review", "slow", match.game.id)
        return None

    answer = {**review.result, "spellings": snapshots.spellings(_texts(review.result))}
    if match.kind.wrong_marks:
        answer["wrong_marks"] = []
        if seat is not None:
            marks = notebooks.marks_of(match.seats[seat])
            answer["wrong_marks"] = list(match.kind.wrong_marks(marks, match.view(seat)["secret"]))
    return answer


def work_out(game_id: str) -> None:
    pending = Review.objects.filter(game=game_id, result__isnull=True)
    if pending.exists():
        match = load(game_id)
        pending.update(result=match.kind.review(match.view(0), lexicon.current().lists))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
