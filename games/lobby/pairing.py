"""Quick pairing: by rating, within a window that widens as a player waits."""

import math
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.core.sql import many
from games.lobby.models import LOBBY, SEEKING, Seek
from games.play import starting
from games.play.kinds import KINDS
from games.play.models import Game, Source
from games.play.terms import Terms, standard_clock
from games.ratings.queries import skills
from games.realtime import presence
from games.realtime.feeds import changed
from games.realtime.models import Presence
from games.social.queries import kept_apart

FIRST_WINDOW = 100
WIDENING_A_SECOND = 40
# A socket that dropped just as its player was paired still finds the game for this long.
RESUMABLE_FOR = timedelta(seconds=60)


class Search(NamedTuple):
    user: User
    kind: str
    since: datetime


def seek(user: User, kind: str, since: datetime, *, resume: bool) -> None:
    """Join the queue. `resume` is for a search that is already under way, and may have ended."""
    now = timezone.now()
    [skill] = skills([user.pk], kind, now)
    with transaction.atomic():
        place = Seek.objects.select_for_update().filter(user=user).first()
        just_started = Game.objects.filter(started_at__gt=now - RESUMABLE_FOR)
        if resume and place and just_started.filter(pk=place.game_id).exists():
            return
        values = {"kind": kind, "rating": skill.rating, "since": since, "game_id": ""}
        Seek.objects.update_or_create(user=user, defaults=values)
        presence.renew({(user.pk, SEEKING)})


def stop_seeking(user_id: int) -> None:
    Seek.objects.filter(user=user_id, game_id="").delete()


def serve(searches: Collection[Search], seconds: float = math.inf) -> dict[int, str]:
    """Pairs whom it can. By player: the game that their search has ended in."""
    by_player = {search.user.pk: search for search in searches}
    # A place is missing when the player closed another tab that was searching too.
    for user in User.objects.filter(pk__in=many(by_player), is_active=True, seek__isnull=True):
        seek(*by_player[user.pk], resume=True)
    pair_waiting(seconds)
    places = Seek.objects.filter(user__in=many(by_player)).exclude(game_id="")
    return dict(places.values_list("user", "game_id"))


class Seeker(NamedTuple):
    """In this order they sort by rating, and among equals by who came first."""

    rating: float
    since: datetime
    user_id: int
    kind: str


def pair_waiting(seconds: float = math.inf) -> None:
    """For at most about that long. Each pair is a transaction of its own, so the queue is never
    locked as a whole, and several processes may be at it."""
    now, stop = timezone.now(), time.monotonic() + seconds
    queue = [Seeker(*row) for row in _waiting().values_list(*Seeker._fields)]
    apart = kept_apart([seeker.user_id for seeker in queue]) if len(queue) > 1 else {}
    for one, other in choose_pairs(queue, apart, now):
        _start(one, other)
        if time.monotonic() > stop:
            break


def choose_pairs(
    queue: Sequence[Seeker], apart: Mapping[int, Collection[int]], now: datetime
) -> Iterator[tuple[Seeker, Seeker]]:
    """Whoever has waited longest gets the nearest rating in their window."""
    lines: dict[str, list[Seeker]] = defaultdict(list)
    for seeker in sorted(queue):
        lines[seeker.kind].append(seeker)
    taken = set()
    for first in sorted(queue, key=lambda seeker: (seeker.since, seeker.user_id)):
        if first.user_id in taken:
            continue
        line = lines[first.kind]
        del line[bisect_left(line, first)]
        nearest = _nearest(line, first.rating, apart.get(first.user_id, ()))
        window = FIRST_WINDOW + WIDENING_A_SECOND * (now - first.since).total_seconds()
        if nearest and abs(nearest.rating - first.rating) <= window:
            del line[bisect_left(line, nearest)]
            taken.add(nearest.user_id)
            yield first, nearest


def _nearest(line: list[Seeker], rating: float, avoided: Collection[int]) -> Seeker | None:
    def first_of(places: range) -> Seeker | None:
        return next((line[at] for at in places if line[at].user_id not in avoided), None)

    def place_of(rating: float) -> int:
        return bisect_left(line, rating, key=lambda seeker: seeker.rating)

    above = first_of(range(place_of(rating), len(line)))
    if below := first_of(range(place_of(rating) - 1, -1, -1)):
        below = first_of(range(place_of(below.rating), len(line)))  # Of that rating, the earliest.
    return min(
        filter(None, (above, below)),
        key=lambda seeker: (abs(seeker.rating - rating), seeker.since, seeker.user_id),
        default=None,
    )


def _waiting() -> QuerySet[Seek]:
    is_here = Exists(Presence.objects.at(SEEKING).filter(user=OuterRef("user")))
    return Seek.objects.filter(is_here, game_id="", user__is_active=True)


@transaction.atomic
def _start(one: Seeker, other: Seeker) -> None:
    keys = [one.user_id, other.user_id]
    places = _waiting().filter(pk__in=keys, kind=one.kind).select_related("user")
    users = [place.user for place in places.select_for_update(of=["self"], skip_locked=True)]
    if len(users) < len(keys):
        return  # One has left, or another process has them.
    kind = KINDS[one.kind]
    rated = not any(user.is_guest for user in users)
    terms = Terms(kind, standard_clock(kind), rated, source=Source.LOBBY)
    match = starting.start(terms, starting.in_seat_order(terms, *users))
    Seek.objects.filter(pk__in=keys).update(game_id=match.game.id)
    changed(LOBBY)
