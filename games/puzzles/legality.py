"""Refuses a puzzle's illegal moves, just as its game would."""

from accounts.models import User
from games.dictionary import lexicon
from games.dictionary.lexicon import Lexicon
from games.engines.slovoboy.board_words import owned_by
from games.play.kinds import KINDS, refusals
from games.puzzles.models import Puzzle
from games.rules import bulls, slovoboy
from games.rules.base import IllegalMove, Json


def read(puzzle: Puzzle, raw_moves: list[Json]) -> list[Json]:
    kind = KINDS[puzzle.kind]
    with refusals.in_words(kind.word_list):
        return [kind.rules.read_move(raw) for raw in raw_moves]


def check(puzzle: Puzzle, line: list[Json], user: User) -> None:
    """`line` has the moves of both sides."""
    words = lexicon.current()

    def is_polite_enough(word: str) -> bool:
        if user.is_pupil:
            refusals.check_polite(word)
        return True

    with refusals.in_words(KINDS[puzzle.kind].word_list):
        if puzzle.kind == "bulls":
            _check_guess(puzzle, line[0]["word"], words)
            is_polite_enough(line[0]["word"])
            return
        state = _state_of(puzzle)
        for move in line:
            state = slovoboy.Slovoboy().play(
                state, move, lambda word: is_polite_enough(word) and words.is_noun(word)
            )


def _check_guess(puzzle: Puzzle, word: str, words: Lexicon) -> None:
    clues = puzzle.view["guesses"]
    bulls.check_shape(word)
    if any(clue["word"] == word for clue in clues):
        raise IllegalMove("already_played", word=word)
    if words.is_noun(word):
        return
    if not words.is_guess(word):
        raise IllegalMove("not_a_word", word=word)
    # A guess that is no noun can't be the answer, yet no clue could be shown against this one.
    if all(bulls.score(word, clue["word"]) == (clue["bulls"], clue["cows"]) for clue in clues):
        raise IllegalMove("not_a_word", word=word, fits=bulls.has_shape)


def _state_of(puzzle: Puzzle) -> slovoboy.State:
    """The rules tell the seat to move by the number of turns, so one may be added."""
    view = puzzle.view
    played = [*view["played"], *[""] * ((len(view["played"]) + puzzle.seat) % 2)]
    turns = tuple(slovoboy.Turn(ply % 2, word) for ply, word in enumerate(played))
    return slovoboy.State(view["letters"], (owned_by(view, 0), owned_by(view, 1)), turns)
