"""A word to suggest in СловоБой, and the verdict on words that weren't played."""

from contextlib import suppress
from dataclasses import replace

from games.engines.slovoboy import review
from games.engines.slovoboy.board_words import BoardWords, Capture, cells_of, owned_by
from games.engines.slovoboy.search import WIN, OutOfTime, Position, Search
from games.rules.base import Json
from games.rules.slovoboy import mask_of
from games.rules.words import FAMILIAR_NOUNS, WordLists

DEPTH = 4
POSITIONS = 40_000
"""A search stops at a count rather than a time, so that all three steps of a hint are about the
same word."""
BEST_WORDS = 5


def suggest(view: Json, seat: int, lists: WordLists) -> Json:
    """A common word if one takes anything: its `move`, the `word` and the `cells` that it takes."""
    board = BoardWords(view["letters"], lists, FAMILIAR_NOUNS)
    mine, theirs = owned_by(view, seat), owned_by(view, 1 - seat)
    left = board.without(move["word"] for move in view["moves"])
    expected = left & board.commonest(review.EXPECTED)
    chosen = board.win(seat, mine, theirs, expected)
    if not chosen:
        known = (left & board.commonest(review.COMMON), expected, left)
        options = next((found for words in known if (found := board.captures(mine, words))), None)
        if not options:
            return {"move": {"pass": True}, "word": None, "cells": []}
        chosen = _search(board, expected).deepen(Position(seat, mine, theirs), options, DEPTH)[0]
    word = board.word(chosen[1])
    cells = board.spell(word, mine, chosen[0])
    return {"move": {"cells": cells}, "word": word, "cells": cells_of(mask_of(cells) & ~mine)}


def try_move(view: Json, ply: int, move: Json, lists: WordLists) -> Json:
    """What the review would have said, had this legal move been made at that turn."""
    board = BoardWords(view["letters"], lists)
    turn, cells = review.turns_of(view, board)[ply], move.get("cells", [])
    word = "".join(view["letters"][cell] for cell in cells) or None
    played = (mask_of(cells) & ~turn.position.mine, board.only(word))
    turn = replace(turn, word=word, played=played)
    entry = review.glance(turn, board)
    steps = iter(range(POSITIONS // 40))
    with suppress(OutOfTime):
        for depth in (1, *review.DEPTHS):
            entry |= review.study(turn, board, depth, lambda: next(steps, None) is None)
    return entry | {"cells": cells, "answer": review.answer_to(turn, board)}


def best_moves(view: Json, ply: int, lists: WordLists) -> list[Json]:
    """The best common words at a turn, the best first."""
    board = BoardWords(view["letters"], lists)
    turn = review.turns_of(view, board)[ply]
    seat, mine, theirs = turn.position
    words = turn.advisable | board.winners(seat, mine, theirs, turn.suggestible)
    options = board.captures(mine, words & board.commonest(review.COMMON))
    search = _search(board, turn.expected)
    scored: list[tuple[float, Capture]] = []
    with suppress(OutOfTime):
        for depth in (1, *review.DEPTHS):
            deeper = [(search.score(turn.position, option, depth), option) for option in options]
            scored = sorted(deeper, key=lambda each: -each[0])
            options = [option for _, option in scored[: 4 * BEST_WORDS // depth + BEST_WORDS]]
    best: dict[str, Json] = {}
    for score, option in scored:
        found = review.suggestion(option, mine, board)
        extras = {"advantage": review.for_seat_0(seat, score), "wins": score == WIN}
        best.setdefault(found["word"], found | extras)
    return list(best.values())[:BEST_WORDS]


def _search(board: BoardWords, words: int) -> Search:
    search: Search = Search(board, words, lambda: search.positions > POSITIONS)
    return search
