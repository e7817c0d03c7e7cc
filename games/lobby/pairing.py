"""Quick pairing: by rating, within a window that widens as a player waits."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.lobby import actions
from games.lobby.models import Seek
from games.play import starting
from games.play.kinds import KINDS
from games.play.models import Source
from games.play.terms import Terms, standard_clock
from games.ratings.queries import skills
from games.social.queries import kept_apart

FIRST_WINDOW = 100
WIDENING_A_SECOND = 40
# A socket that dropped just as its player was paired still finds the game for this long.
RESUMABLE_FOR = timedelta(seconds=60)


def seek(user: User, kind: str, since: datetime, *, resume: bool) -> None:
    """Join the queue. `resume` is for a search that is already under way, and may have ended."""
    now = timezone.now()
    [skill] = skills([user.pk], kind, now)
    with transaction.atomic():
        place = Seek.objects.select_for_update().filter(user=user).first()
        if resume and place and place.game_id and place.held_until > now:
            return
        values = {"kind": kind, "rating": skill.rating, "since": since, "game_id": ""}
        Seek.objects.update_or_create(
            user=user, defaults={**values, "held_until": now + actions.HOLD}
        )


def stop_seeking(user_id: int) -> None:
    Seek.objects.filter(user=user_id, game_id="").delete()


@transaction.atomic
def pair_waiting() -> None:
    """Whoever has waited longest gets the nearest rating in their window."""
    now = timezone.now()
    live = Seek.objects.filter(game_id="", held_until__gt=now, user__is_active=True)
    locked = live.select_related("user").select_for_update(of=["self"]).order_by("pk")
    queue = sorted(locked, key=lambda place: place.since)
    apart = kept_apart([place.pk for place in queue]) if len(queue) > 1 else {}
    while queue:
        first = queue.pop(0)
        window = FIRST_WINDOW + WIDENING_A_SECOND * (now - first.since).total_seconds()
        gaps = {
            other: abs(other.rating - first.rating)
            for other in queue
            if other.kind == first.kind and other.pk not in apart.get(first.pk, ())
        }
        if gaps and gaps[nearest := min(gaps, key=gaps.__getitem__)] <= window:
            queue.remove(nearest)
            _start(first, nearest, now)


def _start(one: Seek, other: Seek, now: datetime) -> None:
    kind = KINDS[one.kind]
    rated = not (one.user.is_guest or other.user.is_guest)
    terms = Terms(kind, standard_clock(kind), rated, source=Source.LOBBY)
    match = starting.start(terms, starting.in_seat_order(terms, one.user, other.user))
    Seek.objects.filter(pk__in=[one.pk, other.pk]).update(
        game_id=match.game.id, held_until=now + RESUMABLE_FOR
    )
    actions.announce_change()
