"""The stock of setups dealt ahead of time."""

from random import SystemRandom

from games.core.chores import one_at_a_time
from games.dictionary import lexicon
from games.play.kinds import KINDS, Kind
from games.play.kinds.setups import Dealing
from games.play.models import Deal, Game
from games.rules.base import Json

WANTED = 300
rng = SystemRandom()


def take(kind: Kind, count: int) -> list[Json]:
    """Setups that no other game gets. Call it in the transaction that starts the games."""
    stocked: dict[int, Json] = {}
    if kind.dealer.carefully:
        deals = Deal.objects.select_for_update(skip_locked=True).filter(kind=kind.name)
        stocked = dict(deals.order_by("pk").values_list("pk", "setup")[:count])
        Deal.objects.filter(pk__in=stocked).delete()
    lists = lexicon.current().lists
    return [
        *stocked.values(),
        *(kind.dealer.quickly(lists, rng) for _ in range(len(stocked), count)),
    ]


def seed() -> None:
    """Give a new installation its first stock."""
    for name, kind in KINDS.items():
        if not kind.dealer.carefully or Deal.objects.filter(kind=name).exists():
            continue
        if not Game.objects.filter(kind=name).exists():
            setups = kind.dealer.starters()
            rng.shuffle(setups)
            Deal.objects.bulk_create(Deal(kind=name, setup=setup) for setup in setups)


@one_at_a_time
def add_one() -> bool:
    """Deal one setup for each kind that is short of them, and say whether any was."""
    dealt = [
        Deal(kind=name, setup=deal(lexicon.current().lists, rng))
        for name, kind in KINDS.items()
        if (deal := _dealing_needed(kind))
    ]
    return bool(Deal.objects.bulk_create(dealt))


def _dealing_needed(kind: Kind) -> Dealing | None:
    """How to deal the next setup, if the stock is short of one."""
    if not kind.dealer.carefully:
        return None
    count = Deal.objects.filter(kind=kind.name).count()
    if count < WANTED / 2 and kind.dealer.hastily:
        return kind.dealer.hastily
    return kind.dealer.carefully if count < WANTED else None
