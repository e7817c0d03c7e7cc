"""What decided a СловоБой game, read from its review with no more search."""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from games.rules.base import Json, Outcome, Reason
from games.rules.slovoboy import BASES, capture, mask_of

MOMENTS = 3
REASONS = 3
EVEN = 0.15
"""An advantage up to this, either way, is an even game."""
_FEWEST_MOMENTS = 2
_SLIGHT = 0.1
"""A turn that weighs less is a key moment only for want of others."""
_MORE_CELLS, _MORE_RARE_WORDS = 0.3, 2


def key_moments(
    view: Json, entries: Sequence[Json], winner: int | None, reader: int | None
) -> list[Json]:
    """The turns that cost the loser most, in their order. A reader who won has their own worst
    slip among them, and where the loser had nothing better, the winner's largest captures do."""
    seats = [1 - winner] if winner is not None else [0, 1] if reader is None else [reader]
    chosen = _costliest(entries, [winner])[:1] if winner is not None and reader == winner else []
    chosen = [ply for ply in chosen if entries[ply]["verdict"]]
    costly = _costliest(entries, seats)
    for ply in costly:
        # A word that is overlooked for several turns is one moment, unless there is no other.
        is_new = all(entries[ply]["better"]["word"] != entries[n]["better"]["word"] for n in chosen)
        room = MOMENTS if _weight(entries, ply) >= _SLIGHT else _FEWEST_MOMENTS
        if is_new and len(chosen) < room:
            chosen.append(ply)
    chosen += [ply for ply in costly if ply not in chosen][: max(_FEWEST_MOMENTS - len(chosen), 0)]
    cells = cells_taken(view)
    blows = [ply for ply, entry in enumerate(entries) if entry["seat"] == winner and cells[ply]]
    blows = sorted((ply for ply in blows if ply not in chosen), key=lambda ply: -cells[ply])
    blows = blows[: max(_FEWEST_MOMENTS - len(chosen), 0)]
    return [
        {
            "ply": ply,
            "seat": entries[ply]["seat"],
            "kind": "capture" if ply in blows else entries[ply]["verdict"] or "slide",
            "word": entries[ply]["word"],
            "cells": cells[ply],
            "better": None if ply in blows else entries[ply]["better"],
        }
        for ply in sorted(chosen + blows)
    ]


def why_lost(
    view: Json, entries: Sequence[Json], outcome: Outcome, common: Collection[str]
) -> list[Json]:
    """Each reason has a `code`, and its figures. There is none for a draw, or for a player who
    gave up or ran out of time without being behind."""
    if outcome.winner is None or not entries:
        return []
    loser = 1 - outcome.winner
    leads = _leads(entries, loser)
    if leads[-1] >= -EVEN and outcome.reason not in (Reason.BASE, Reason.WIPEOUT):
        return []
    return [_slide(entries, leads, loser), *_contrasts(view, loser, common)][:REASONS]


def _slide(entries: Sequence[Json], leads: Sequence[float], loser: int) -> Json:
    """The turn from which the loser stayed behind, and their own word that cost most about then."""
    ply = max(step for step, lead in enumerate(leads[:-1]) if lead >= -EVEN)
    near = [n for n in _costliest(entries, [loser]) if ply - 2 <= n <= ply]
    near = [n for n in near if entries[n]["better"]["word"] != entries[n]["word"]]
    found = {"code": "slide", "ply": ply, "seat": entries[ply]["seat"]}
    instead = {"ply": near[0], "word": entries[near[0]]["better"]["word"]} if near else None
    return found | {"word": entries[ply]["word"], "instead": instead}


def _contrasts(view: Json, loser: int, common: Collection[str]) -> Iterator[Json]:
    """Where the winner did plainly better over the whole game."""
    seats, taken = (loser, 1 - loser), cells_taken(view)
    turns = [view["moves"][seat::2] for seat in seats]
    words = [[move["word"] for move in own if move["word"]] for own in turns]

    own, other = (len(each) - len(found) for each, found in zip(turns, words, strict=True))
    if own > other:
        yield {"code": "passes", "loser": own, "winner": other}
    if all(turns):
        cells = [round(fmean(taken[seat::2]), 1) for seat in seats]
        if cells[1] - cells[0] >= _MORE_CELLS:
            yield {"code": "cells", "loser": cells[0], "winner": cells[1]}
    rare = [[word for word in each if word not in common] for each in words]
    if len(rare[1]) - len(rare[0]) >= _MORE_RARE_WORDS:
        yield {"code": "rare", "loser": len(rare[0]), "winner": len(rare[1]), "word": rare[1][0]}


def _costliest(entries: Sequence[Json], seats: Collection[int]) -> list[int]:
    """These seats' turns that had a better word, the weightiest first."""
    plies = [ply for ply, entry in enumerate(entries) if entry["seat"] in seats and entry["better"]]
    return sorted(plies, key=lambda ply: -_weight(entries, ply))


def _weight(entries: Sequence[Json], ply: int) -> float:
    """What a turn lost, counting again whatever never came back. A slip that the review names
    comes before a drift of the same size, and a common word before a rare one."""
    entry = entries[ply]
    before, *later = _leads(entries, entry["seat"])[ply:]
    lost = max(before - later[0], 0) + max(before - max(later), 0)
    named = {"missed_win": 2, "blunder": 0.2, "mistake": 0.1}.get(entry["verdict"], 0)
    return lost * (1 if entry["better"]["common"] else 0.5) + named


def _leads(entries: Sequence[Json], seat: int) -> list[float]:
    """That seat's advantage before each turn, and after the last."""
    return [0.0, *(-entry["advantage"] if seat else entry["advantage"] for entry in entries)]


def cells_taken(view: Json) -> list[int]:
    """For each turn, the white cells that it took and the opponent's that it knocked out."""
    mine, theirs = BASES
    counts = []
    for move in view["moves"]:
        used = mask_of(move["cells"])
        counts.append((used & ~mine).bit_count())
        theirs, mine = capture(mine, theirs, used)
    return counts
