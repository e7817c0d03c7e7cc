from games.rules.slovoboy import Slovoboy, State, available, mask_of
from games.rules.words import WordLists

RULES = Slovoboy()


def only(*nouns, rude=()):
    return WordLists(nouns, (), (), frozenset(rude))


def drawn(letters, owners):
    """A position from two pictures, with seat 0 to move."""
    owners = "".join(owners.split())
    owned = (mask_of(c for c, owner in enumerate(owners) if owner == seat) for seat in "01")
    return State("".join(letters.split()), tuple(owned))


def spelled(state, move):
    return "".join(state.letters[cell] for cell in move["cells"])


def after(state, *words):
    """Plays each word, capturing with the first cells that will do. None is a pass."""
    for word in words:
        mine = state.owned[len(state.turns) % 2]
        free = [cell for cell in range(25) if available(mine) >> cell & 1]
        free.sort(key=lambda cell: mine >> cell & 1)
        cells = []
        for letter in word or "":
            cells.append(next(c for c in free if state.letters[c] == letter and c not in cells))
        state = RULES.play(state, {"cells": cells} if word else {"pass": True}, lambda _: True)
    return state
