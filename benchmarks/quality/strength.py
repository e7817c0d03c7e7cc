"""Level 5 against plain players with its own words: python -m benchmarks.quality.strength"""

import argparse
from random import Random

from benchmarks.quality.matches import computer, match, word_lists
from benchmarks.quality.opponents import JUDGES, Dictionary, Judge, Moves, Opponent
from games.engines.slovoboy.board_words import BoardWords
from games.engines.slovoboy.dealer import starter_boards
from games.rules.words import FAMILIAR_NOUNS, WordLists


class LargestCaptures(Moves):
    """The engine's own move generator: with the plain one, a game at 4 plies takes too long."""

    def __init__(self, letters: str, lists: WordLists) -> None:
        self.letters = letters
        self._board = BoardWords(letters, lists, FAMILIAR_NOUNS)
        self._bits = {word: 1 << index for index, word in enumerate(self._board.words)}

    def captures(self, mine: int, played: set[str | None]) -> list[tuple[int, str]]:
        left = self._board.everything - sum(self._bits.get(word, 0) for word in played)
        return [(c, self._board.word(words)) for c, words in self._board.captures(mine, left)]


class Searcher(Opponent):
    def __init__(self, lists: WordLists, judge: Judge, depth: int) -> None:
        super().__init__(Dictionary(lists.nouns[:1]), judge, depth)
        self._lists = lists

    def moves_on(self, letters: str) -> Moves:
        return LargestCaptures(letters, self._lists)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=100, help="each is played from both seats")
    parser.add_argument("--plies", type=int, nargs="+", default=(4,))
    parser.add_argument("--judge", choices=JUDGES, default="rows")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lists, rng = word_lists(), Random(options.seed)
    boards = rng.sample(starter_boards(), options.boards)
    for plies in options.plies:
        opponent = Searcher(lists, JUDGES[options.judge], plies)
        result = match(computer(5, lists), opponent, boards, rng)
        print(f"level 5 against {plies}-ply: {result}", flush=True)


if __name__ == "__main__":
    main()
