"""The words of one board, and the captures that they make.

A set of words is an integer with a bit for each word that fits the board, the commonest lowest,
so one `&` asks a question of thousands of words.
"""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np

from games.engines.slovoboy.vocabulary import vocabulary_of
from games.rules.base import Json
from games.rules.slovoboy import BASES, CELLS, available, mask_of
from games.rules.words import ALPHABET, WordLists

Capture = tuple[int, int]
"""The cells that change hands, and the set of words that take them."""


class BoardWords:
    def __init__(
        self, letters: str, lists: WordLists, size: int | None = None, *, rude: bool = False
    ) -> None:
        vocabulary = vocabulary_of(lists)
        self.letters = letters
        self.ranks = vocabulary.spelled_by(letters, size, rude=rude)
        self.polite = word_set(vocabulary.polite[self.ranks])
        self.words = [vocabulary.words[rank] for rank in self.ranks.tolist()]
        self.everything = (1 << len(self.words)) - 1
        counts = vocabulary.counts[self.ranks]
        self.lengths = counts.sum(axis=1, dtype=int)
        self._by_length = [word_set(self.lengths == n) for n in np.unique(self.lengths)[::-1]]
        # For each letter: its cells, and the words that have it at least once, twice, and so on.
        self._twins: list[tuple[int, list[int]]] = []
        for letter in dict.fromkeys(letters):
            cells = mask_of(cell for cell in range(CELLS) if letters[cell] == letter)
            uses = counts[:, ALPHABET.index(letter)]
            self._twins.append((cells, [word_set(uses > n) for n in range(cells.bit_count())]))

    def commonest(self, size: int) -> int:
        """The board's words that are among the `size` commonest nouns."""
        return (1 << int(np.searchsorted(self.ranks, size))) - 1

    def among(self, words: Container[str | None]) -> int:
        return word_set(np.array([word in words for word in self.words], bool))

    def without(self, played: Iterable[str | None]) -> int:
        return self.everything ^ self.among(set(played))

    def word(self, words: int) -> str:
        """The commonest word of a set."""
        return self.words[(words & -words).bit_length() - 1]

    def only(self, word: str | None) -> int:
        """The set of this one word; empty if the board hasn't it."""
        return 1 << self.words.index(word) if word in self.words else 0

    def longest(self, words: int) -> int:
        return next(found for length in self._by_length if (found := words & length))

    def playable(self, open_cells: int, words: int) -> int:
        blocked = 0
        for cells, having in self._twins:
            if (here := cells & open_cells) != cells:
                blocked |= having[here.bit_count()]
        return words ^ (words & blocked)

    def reach(self, targets: int, playable: int) -> int:
        """Those of the targets whose letter is in at least one of these words."""
        reached = 0
        for cells, having in self._twins:
            if cells & targets and having[0] & playable:
                reached |= cells
        return reached & targets

    def taking(self, targets: int, playable: int) -> int:
        """Those of these words that have a letter for every target."""
        for cells, having in self._twins:
            if here := cells & targets:
                playable &= having[here.bit_count() - 1]
        return playable

    def win(self, seat: int, mine: int, theirs: int, words: int) -> Capture | None:
        """Cells whose capture wins at once, chosen so that the commonest winning word does it."""
        wins = self._wins(seat, mine, theirs, words)
        return min(wins, key=lambda win: win[1] & -win[1], default=None)

    def winners(self, seat: int, mine: int, theirs: int, words: int) -> int:
        """Those of these words that win at once."""
        found = 0
        for _, winners in self._wins(seat, mine, theirs, words):
            found |= winners
        return found

    def _wins(self, seat: int, mine: int, theirs: int, words: int) -> list[Capture]:
        open_cells = available(mine)
        breach = open_cells & BASES[1 - seat] & ~theirs
        goals = [1 << cell for cell in cells_of(breach)] if breach else []
        if not theirs & ~open_cells:
            goals.append(theirs)
        playable = self.playable(open_cells, words) if goals else 0
        return [(goal, winners) for goal in goals if (winners := self.taking(goal, playable))]

    def every_capture(self, mine: int, words: int) -> list[Capture]:
        """Each playable word with the most that it can take, once for each choice among cells
        with the same letter. One that takes nothing is here too."""
        open_cells = available(mine)
        groups: list[tuple[list[int], int]] = [([0], self.playable(open_cells, words))]
        for cells, having in self._twins:
            if not (here := cells & open_cells & ~mine):
                continue
            split = []
            for captures, left in groups:
                for count in range(here.bit_count(), -1, -1):
                    if takers := left & having[count - 1] if count else left:
                        left ^= takers
                        chosen = _subsets(here, count)
                        split.append(([old | new for old in captures for new in chosen], takers))
            groups = split
        return [(taken, takers) for captures, takers in groups if takers for taken in captures]

    def captures(self, mine: int, words: int) -> list[Capture]:
        """Every capture that is not part of a larger one. Owning more cells never hurts."""
        open_cells = available(mine)
        frontier = open_cells ^ mine
        # The nth frontier cell with a letter stands for "the word has that letter n times".
        slots: list[tuple[int, int]] = []
        choices = []
        for cells, having in self._twins:
            if here := cells & frontier:
                if here & (here - 1):
                    choices.append(here)
                    slots += zip(_subsets(here, 1), having, strict=False)
                else:
                    slots.append((here, having[0]))

        found = []
        left = self.playable(open_cells, words)
        while left:
            # Insisting on each slot in turn, while a word remains, ends at a largest capture.
            # Only the words that fill a slot outside it can then make another.
            takers, taken, others = left, 0, 0
            for cell, slot_words in slots:
                if narrowed := takers & slot_words:
                    takers = narrowed
                    taken |= cell
                else:
                    others |= slot_words
            left &= others
            if taken:
                found.append((taken, takers))

        for twins in choices:
            found = [
                (taken & ~twins | chosen, takers)
                for taken, takers in found
                for chosen in _subsets(twins, (taken & twins).bit_count())
            ]
        return found

    def spell(self, word: str, mine: int, targets: int) -> list[int]:
        """Cells for a playable word: the targets, then any others that it can capture."""
        cells = sorted(
            cells_of(available(mine)), key=lambda cell: (not targets >> cell & 1, mine >> cell & 1)
        )
        spelling = []
        for letter in word:
            spelling.append(next(cell for cell in cells if self.letters[cell] == letter))
            cells.remove(spelling[-1])
        return spelling


def each_word(words: int) -> Iterator[int]:
    """A set of one for each word, the commonest first."""
    while words:
        yield (first := words & -words)
        words ^= first


def word_set(flags: np.ndarray) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def owned_by(view: Json, seat: int) -> int:
    return mask_of(cell for cell, owner in enumerate(view["owners"]) if owner == str(seat))


def cells_of(mask: int) -> list[int]:
    return [cell for cell in range(CELLS) if mask >> cell & 1]


@lru_cache(maxsize=2048)
def _subsets(mask: int, size: int) -> tuple[int, ...]:
    return tuple(map(mask_of, combinations(cells_of(mask), size)))
