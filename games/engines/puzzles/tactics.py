"""СловоБой's puzzles, worked out exactly.

Taking more cells never hurts, so only a side's largest captures need trying, with one exception:
a word is used up by being played, and a small capture may use up the other side's only answer.
"""

from collections.abc import Iterator, Sequence
from math import log

import numpy as np

from games.engines.puzzles.base import (
    EVERYDAY_NOUNS,
    Flaw,
    Flawed,
    Goal,
    Judgement,
    Task,
    Verdict,
    rating_between,
)
from games.engines.slovoboy.board_words import BoardWords, Capture, each_word, owned_by
from games.engines.slovoboy.search import PASS
from games.rules.base import Json
from games.rules.slovoboy import BASES, available, capture, mask_of
from games.rules.words import COMMON_NOUNS, WordLists

MOST_RIGHT = 1 / 5
"""Of the playable words."""


class Tactics:
    """One position, with the solver to move. `mine` is always the solver's."""

    def __init__(self, task: Task, board: BoardWords) -> None:
        self.goal, self.seat, self.board = task.goal, task.seat, board
        self.mine, self.theirs = (owned_by(task.view, s) for s in (task.seat, 1 - task.seat))
        self.words = board.without(task.view["played"])
        self.common = self.words & board.polite & board.commonest(COMMON_NOUNS)
        self.everyday = self.common & board.commonest(EVERYDAY_NOUNS)

    @classmethod
    def of(cls, task: Task, lists: WordLists) -> "Tactics":
        return cls(task, BoardWords(task.view["letters"], lists, rude=True))

    def read(self, move: Json, mine: int) -> Capture:
        cells = move.get("cells", ())
        word = "".join(self.board.letters[cell] for cell in cells)
        return mask_of(cells) & ~mine, self.board.only(word)

    def write(self, made: Capture, mine: int) -> Json:
        taken, words = made
        if not words:
            return {"pass": True}
        return {"cells": self.board.spell(self.board.word(words), mine, taken)}

    def has_won(self, mine: int, theirs: int) -> bool:
        return bool(mine & BASES[1 - self.seat]) or not theirs

    def is_right(self, first: Capture, known: int) -> bool:
        """Whether a first word reaches the goal, for a solver who knows only these words."""
        taken, word = first
        mine, theirs = capture(self.mine, self.theirs, taken)
        if self.has_won(mine, theirs):
            return True
        if self.board.winners(1 - self.seat, theirs, mine, self.common & ~word):
            return False
        return self.goal == Goal.SAVE or all(
            finishes for _, finishes in self.replies(mine, theirs, word, known)
        )

    def replies(
        self, mine: int, theirs: int, spent: int, known: int
    ) -> Iterator[tuple[Capture, int]]:
        """The replies that may be the best, each with the words that win after it."""

        def finishes(taken: int) -> int:
            now_theirs, now_mine = capture(theirs, mine, taken)
            return self.board.winners(self.seat, now_mine, now_theirs, known & ~spent)

        options = self.common & ~spent
        # Passing comes first, since it refutes most words at no cost.
        yield PASS, (lone := finishes(0))
        lone = lone if lone.bit_count() == 1 else 0
        for taken, words in self.board.captures(theirs, options):
            left, word = finishes(taken), words & -words
            yield (taken, word), left & ~word
            lone |= left if left.bit_count() == 1 else 0
        for word in each_word(lone & options):
            for taken, _ in self.board.every_capture(theirs, word):
                yield (taken, word), finishes(taken) & ~word

    def best_reply(self, mine: int, theirs: int, spent: int) -> Capture:
        """A win, or else the word that leaves the fewest wins, and the fewest everyday ones."""
        if won := self.board.win(1 - self.seat, theirs, mine, self.common & ~spent):
            return won[0], won[1] & -won[1]

        def weakness(option: tuple[Capture, int]) -> tuple[bool, bool, int, int, int]:
            (_, word), left = option
            return bool(left), not word, (left & self.everyday).bit_count(), left.bit_count(), word

        return min(self.replies(mine, theirs, spent, self.words), key=weakness)[0]

    def right_words(self, among: int, known: int) -> Iterator[Capture]:
        """Each of these words that is right, with cells on which it is."""
        found = 0
        for taken, words in self.board.every_capture(self.mine, among):
            if words := words & ~found:
                for word in each_word(self._right_among(taken, words, known)):
                    found |= word
                    yield taken, word

    def _right_among(self, taken: int, words: int, known: int) -> int:
        """The words of one capture fare alike, but for those whose being spent matters."""
        mine, theirs = capture(self.mine, self.theirs, taken)
        if threats := self.board.winners(1 - self.seat, theirs, mine, self.common):
            return threats & words if self._is_lone_answer(taken, threats, words, known) else 0
        if self.goal == Goal.SAVE:
            return words
        scarce = 0
        for (_, reply), left in self.replies(mine, theirs, 0, known):
            if not left:
                return reply if self._is_lone_answer(taken, reply, words, known) else 0
            scarce |= left if left.bit_count() <= 2 else 0
        doubtful = each_word(words & scarce)
        return words ^ sum(word for word in doubtful if not self.is_right((taken, word), known))

    def _is_lone_answer(self, taken: int, answers: int, words: int, known: int) -> bool:
        """Whether the solver succeeds by playing the opponent's one answer first."""
        is_lone = answers.bit_count() == 1 and bool(answers & words)
        return is_lone and self.is_right((taken, answers), known)

    def line(self, first: Capture) -> list[Json]:
        """A right first word, played out."""
        moves = [self.write(first, self.mine)]
        mine, theirs = capture(self.mine, self.theirs, first[0])
        if self.goal == Goal.SAVE or self.has_won(mine, theirs):
            return moves
        reply = self.best_reply(mine, theirs, first[1])
        moves.append(self.write(reply, theirs))
        theirs, mine = capture(theirs, mine, reply[0])
        left = self.words & ~first[1] & ~reply[1]
        # The solver is shown a rude word only if nothing else wins.
        last = self.board.win(self.seat, mine, theirs, left & self.board.polite)
        last = last or self.board.win(self.seat, mine, theirs, left)
        assert last
        return [*moves, self.write(last, mine)]

    def model_line(self) -> list[Json]:
        """The line of the commonest right word."""
        right = self.right_words(self.everyday, self.everyday)
        if not (first := min(right, key=lambda made: made[1], default=None)):
            raise Flawed(Flaw.NO_EVERYDAY_ANSWER)
        return self.line(first)

    def rate(self, most_right: float = MOST_RIGHT) -> int:
        """The puzzle's rating. Raises Flawed."""
        board = self.board
        if board.winners(self.seat, self.mine, self.theirs, self.words):
            raise Flawed(Flaw.WIN_IN_ONE)
        if self.goal == Goal.SAVE and self.is_right(PASS, self.words):
            raise Flawed(Flaw.NO_THREAT)
        if not (everyday := sum(w for _, w in self.right_words(self.everyday, self.everyday))):
            raise Flawed(Flaw.NO_EVERYDAY_ANSWER)
        playable = board.playable(available(self.mine), self.words)
        right = 0
        for count, (_, word) in enumerate(self.right_words(self.words, self.words), 1):
            right |= word
            if count > most_right * playable.bit_count():
                raise Flawed(Flaw.TOO_MANY_ANSWERS)
        # A right word is found by thinking of it, and by telling it from the wrong ones.
        salience = self._salience(everyday) + self._salience(right & self.common & ~everyday) / 2
        share = salience / self._salience(playable & self.common)
        difficulty = -(log(salience) + log(share)) / 2
        return rating_between(difficulty, *((0.0, 4.0) if self.goal == Goal.SAVE else (-0.7, 5.0)))

    def _salience(self, words: int) -> float:
        """About how many of these words come to a person's mind: the short and common ones."""
        places = np.array([word.bit_length() - 1 for word in each_word(words)], int)
        known = 1 / (1 + (self.board.ranks[places] / 3000) ** 2)
        return float((known * 0.75 ** np.maximum(self.board.lengths[places] - 3, 0)).sum())


def rate(task: Task, lists: WordLists) -> int:
    return Tactics.of(task, lists).rate()


def judge(task: Task, moves: Sequence[Json], lists: WordLists) -> Judgement:
    """The moves are legal. With none, the solver gives up."""
    tactics = Tactics.of(task, lists)
    if not moves:
        return _failed(None, tactics.model_line())
    first = tactics.read(moves[0], tactics.mine)
    mine, theirs = capture(tactics.mine, tactics.theirs, first[0])
    is_right = tactics.is_right(first, tactics.words)
    if is_right and (task.goal == Goal.SAVE or tactics.has_won(mine, theirs)):
        return Judgement(Verdict.SOLVED, None, [moves[0]], [moves[0]])
    reply = tactics.best_reply(mine, theirs, first[1])
    answer = tactics.write(reply, theirs)
    if not is_right:
        return _failed(answer, tactics.model_line())
    if len(moves) == 1:
        return Judgement(Verdict.CONTINUE, answer)

    theirs, mine = capture(theirs, mine, reply[0])
    last = tactics.read(moves[1], mine)
    mine, theirs = capture(mine, theirs, last[0])
    if tactics.has_won(mine, theirs):
        return Judgement(Verdict.SOLVED, None, list(moves), [moves[0], answer, moves[1]])
    refutation = tactics.best_reply(mine, theirs, first[1] | reply[1] | last[1])
    return _failed(tactics.write(refutation, theirs), [moves[0], *tactics.line(first)[1:]])


def _failed(reply: Json | None, line: list[Json]) -> Judgement:
    return Judgement(Verdict.FAILED, reply, line[::2], line)
