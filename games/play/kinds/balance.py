"""How the first mover fares in real games of СловоБой, and so how to bias the next boards."""

from collections import Counter
from datetime import timedelta

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from games.engines.slovoboy.dealing import steering
from games.engines.slovoboy.dealing.steering import DealtGame
from games.play.models import Game, Seat
from games.rules.base import Reason

BIAS_KEY = "lean"
"""Where a stored setup has the bias with which its board was dealt."""
MOST_OF_A_PAIR = 20
"""So that two people can't steer the boards of everybody."""
OLDEST = timedelta(days=180)
_KEPT_SECONDS = 600
_PLAYED_OUT = (Reason.BASE, Reason.WIPEOUT, Reason.RESIGN, Reason.PASSES, Reason.LENGTH)


def latest_games() -> list[DealtGame]:
    """Those that two people played out, unassisted, on a dealt board. The latest is first."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    rows = (
        Game.objects.filter(
            Q(setup__has_key=BIAS_KEY) | Q(ranked=True) | Q(rated=True),
            ~Exists(seats.filter(Q(level__isnull=False) | Q(user__is_bot=True))),
            kind="slovoboy",
            reason__in=_PLAYED_OUT,
            assisted=False,
            started_at__gt=timezone.now() - OLDEST,
        )
        .annotate(
            one=Subquery(seats.filter(number=0).values("user")),
            other=Subquery(seats.filter(number=1).values("user")),
        )
        .order_by("-started_at")
        .values_list("winner", "setup", "one", "other")
    )
    games: list[DealtGame] = []
    met: Counter[frozenset[int | None]] = Counter()
    for winner, setup, one, other in rows[: 2 * steering.WINDOW]:
        met[pair := frozenset((one, other))] += 1
        if met[pair] <= MOST_OF_A_PAIR:
            games.append(DealtGame(0 if winner is None else 1 - 2 * winner, setup.get(BIAS_KEY, 0)))
    return games[: steering.WINDOW]


def bias() -> float:
    found = cache.get_or_set("bias", lambda: steering.bias_for(latest_games()), _KEPT_SECONDS)
    return float(found or 0)
