"""Judges puzzles by trying every word on every choice of cells. It imports nothing of the site."""

from collections import Counter, defaultdict, deque
from functools import cache, lru_cache
from itertools import combinations, islice, product

BASES = {"0": range(20, 25), "1": range(5)}
AROUND = [
    {b for b in range(25) if abs(a // 5 - b // 5) <= 1 and abs(a % 5 - b % 5) <= 1}
    for a in range(25)
]


def other(side):
    return "1" if side == "0" else "0"


def open_cells(owners, side):
    return set().union(*(AROUND[cell] for cell in range(25) if owners[cell] == side))


def after(owners, side, cells):
    return _after(owners, side, frozenset(cells))


@lru_cache(maxsize=20_000)
def _after(owners, side, cells):
    changed = {cell: "." if owners[cell] == other(side) else side for cell in cells}
    return "".join(changed.get(cell, owner) for cell, owner in enumerate(owners))


def has_won(owners, side):
    return other(side) not in owners or any(owners[cell] == side for cell in BASES[other(side)])


class Board:
    """A СловоБой puzzle. A list of words is in the order of frequency."""

    def __init__(self, goal, seat, view, nouns, rude):
        self.goal, self.me, self.them = goal, str(seat), other(str(seat))
        self.letters, self.owners = view["letters"], view["owners"]
        supply, alphabet = Counter(self.letters), set(self.letters)
        fit = [word for word in nouns if alphabet.issuperset(word) and Counter(word) <= supply]
        self.nouns = set(fit) - set(view["played"])
        self.common = self.nouns & set(nouns[:12000]) - rude
        self.everyday = self.common & set(nouns[:6000])
        self._counts = {word: list(Counter(word).items()) for word in self.nouns}
        self._needing = defaultdict(set)
        for word, counts in self._counts.items():
            for letter, count in counts:
                for times in range(1, count + 1):
                    self._needing[letter, times].add(word)
        # These only spare doing the same work twice.
        self._refutations = deque(maxlen=40)
        self.spelt_by, self.winners = cache(self.spelt_by), cache(self.winners)
        self.having, self.takes = cache(self.having), cache(self.takes)

    def word(self, move):
        return "".join(self.letters[cell] for cell in move.get("cells", ()))

    def text(self, cells):
        return "".join(sorted(self.letters[cell] for cell in cells))

    def spelt_by(self, supply):
        return self.nouns.difference(*(self._needing[a, supply.count(a) + 1] for a in self.letters))

    def having(self, supply, wanted):
        return self.spelt_by(supply).intersection(
            *(self._needing[a, wanted.count(a)] for a in wanted)
        )

    def playable(self, owners, side):
        return self.spelt_by(self.text(open_cells(owners, side)))

    def moves(self, owners, side, words):
        """Every word of these, on every choice of cells."""
        by_letter = defaultdict(list)
        for cell in sorted(open_cells(owners, side)):
            by_letter[self.letters[cell]].append(cell)
        for word in sorted(self.playable(owners, side) & words):
            counts = self._counts[word]
            for chosen in product(*(combinations(by_letter[a], n) for a, n in counts)):
                left = {a: list(cells) for (a, _), cells in zip(counts, chosen, strict=True)}
                yield word, [left[letter].pop() for letter in word]

    def takes(self, theirs):
        """Every set of cells that the opponent can take, the largest first, with the words
        that take it and their cells."""
        found = defaultdict(dict)
        for word, cells in self.moves(theirs, self.them, self.common):
            found[frozenset(cell for cell in cells if theirs[cell] != self.them)][word] = set(cells)
        return sorted(found.items(), key=lambda each: -len(each[0]))

    def winners(self, owners, side):
        """The nouns with a letter for a free cell of the other's base, or for all their cells."""
        reach = open_cells(owners, side)
        theirs = {cell for cell in range(25) if owners[cell] == other(side)}
        goals = [{cell} for cell in BASES[other(side)] if cell not in theirs] + [theirs]
        supply = self.text(reach)
        return set().union(*(self.having(supply, self.text(g)) for g in goals if g <= reach))

    def is_right(self, word, cells, known=None):
        owners = after(self.owners, self.me, cells)
        if has_won(owners, self.me):
            return True
        if self.winners(owners, self.them) & self.common - {word}:
            return False
        if self.goal == "save":
            return True
        known = self.nouns if known is None else known

        def holds(taken, replies):
            wins = self.winners(after(owners, self.them, taken), self.me)
            left = list(islice((last for last in wins if last in known and last != word), 2))
            return replies != {word} and (not left or (len(left) == 1 and left[0] in replies))

        if holds(frozenset(), {None}):
            return False
        theirs = owners.replace(self.me, ".")
        reach = open_cells(theirs, self.them)
        # What refuted one try mostly refutes the next, which spares listing every reply.
        for reply, cells in self._refutations:
            if cells <= reach and holds({c for c in cells if theirs[c] != self.them}, {reply}):
                return False
        for taken, replies in self.takes(theirs):
            if holds(taken, set(replies)):
                self._refutations.appendleft(next(iter(replies.items())))
                return False
        return True

    def right_moves(self, words, known=None):
        return (
            move for move in self.moves(self.owners, self.me, words) if self.is_right(*move, known)
        )

    def flaws(self):
        found = []
        if self.winners(self.owners, self.me):
            found.append("a win in one")
        if self.goal == "save" and self.is_right(None, []):
            found.append("no threat")
        if not any(self.right_moves(self.everyday, self.everyday)):
            found.append("no everyday answer")
        if not self._few_are_right():
            found.append("too many answers")
        return found

    def _few_are_right(self):
        """It stops once four fifths of the words are wrong, and the short ones mostly are."""
        playable, wrong = sorted(self.playable(self.owners, self.me), key=len), 0
        for word in playable:
            wrong += not any(self.right_moves({word}))
            if wrong * 5 >= len(playable) * 4:
                return True
        return False


def fits(word, guess):
    bulls = sum(a == b for a, b in zip(word, guess["word"], strict=True))
    cows = sum(letter in word for letter in guess["word"]) - bulls
    return (bulls, cows) == (guess["bulls"], guess["cows"])


def fitting(guesses, nouns):
    shaped = (word for word in nouns if len(word) == 5 == len(set(word)))
    return [word for word in shaped if all(fits(word, guess) for guess in guesses)]


def flaws(goal, seat, view, lists):
    """The rules for puzzles that this one breaks."""
    if goal != "deduce":
        return Board(goal, seat, view, lists.nouns, lists.rude).flaws()
    guesses, nouns = view["guesses"], [word for word in lists.nouns if len(word) == 5]
    answers, found = fitting(guesses, nouns), []
    if len(answers) != 1:
        return [f"{len(answers)} answers"]
    if answers[0] not in lists.secrets or answers[0] not in lists.nouns[:6000]:
        found.append("no everyday secret")
    if any(len(fitting([g for g in guesses if g != spare], nouns)) == 1 for spare in guesses):
        found.append("a spare clue")
    return found
