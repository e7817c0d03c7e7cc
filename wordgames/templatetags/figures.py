"""Illustrations of the rules. The rules themselves work them out, so they can't disagree."""

from typing import Any

from django import template

from games.rules import bulls, slovoboy

register = template.Library()

# One whole game, which the first player wins by a second hit on the base.
LETTERS = "полет" "синам" "удбок" "карти" "лемос"  # fmt: skip
MOVES = (
    (17, 21, 15, 16),  # река
    (5, 6, 2, 8),  # сила
    (11, 10, 12),  # дуб
    (4, 3, 9, 8),  # тема
    (5, 8, 7, 6),  # сани
    (0, 6, 2, 8),  # пила
    (2, 3, 24),  # лес
    (2, 6, 5, 4),  # лист
    (22, 23, 17, 3),  # море
)


def example(ply: int) -> slovoboy.State:
    rules = slovoboy.Slovoboy()
    state = rules.start({"letters": LETTERS})
    for cells in MOVES[:ply]:
        state = rules.play(state, {"cells": list(cells)}, lambda _word: True)
    return state


@register.inclusion_tag("site/figures/board.html")
def board(ply: int, marked: int | None = None, dimmed: bool = True) -> dict[str, Any]:
    """The example after `ply` turns, with a ring round the cells of the turn `marked`."""
    own, opponent = example(ply).owned
    open_cells = slovoboy.available(own)
    cells = [
        {
            "letter": letter,
            "owner": "own" if own >> cell & 1 else "opponent" if opponent >> cell & 1 else "",
            "locked": dimmed and not open_cells >> cell & 1,
            "marked": marked is not None and cell in MOVES[marked],
        }
        for cell, letter in enumerate(LETTERS)
    ]
    return {"cells": cells}


@register.inclusion_tag("site/figures/guess.html")
def guess(word: str, secret: str) -> dict[str, Any]:
    """A guess and its answer. As in the game, nothing shows which letters earned it."""
    bull_count, cow_count = bulls.score(secret, word)
    return {"word": word, "bulls": range(bull_count), "cows": range(cow_count)}
