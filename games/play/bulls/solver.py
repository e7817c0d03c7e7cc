"""The computer guesses a visitor's word.

It is told only the answers to its own guesses, so it can't be fed the clues of a game in progress.
"""

from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.engines.bulls import solver
from games.play.kinds import refusals
from games.play.live import snapshots
from games.rules import bulls
from games.rules.base import Json
from games.rules.words import normalise
from games.thinking import jobs


def progress(answers: list[tuple[int, int]], word: str | None, asker: str = "") -> Json:
    words = lexicon.current()
    clues: list[tuple[str, int, int]] = []
    guess = jobs.ask(asker, solver.next_guess, clues, words.lists)
    solved = False
    for counts in answers:
        if sum(counts) > bulls.LENGTH:
            raise Refusal("bad_request", _("Bulls and cows add up to five at most."))
        if guess is None:
            raise Refusal("bad_request", _("There are more answers than guesses."))
        clues.append((guess, *counts))
        solved = counts[0] == bulls.LENGTH
        guess = None if solved else jobs.ask(asker, solver.next_guess, clues, words.lists)

    guesses = [clue[0] for clue in clues] + ([guess] if guess else [])
    left = len(solver.candidates(clues, words.lists))
    answer: Json = {
        "guesses": guesses,
        "state": "guessing" if guess else "solved" if solved and left else "contradiction",
        "left": left,
        "spellings": snapshots.spellings(guesses),
        "wrong_answers": None,
        "known": None,
    }
    if word is not None:
        word = normalise(word)
        with refusals.in_words("nouns"):
            bulls.check_shape(word)
        answer["known"] = words.is_noun(word) and word not in words.lists.rude
        answer["wrong_answers"] = [
            _right_answer(index, word, guesses[index])
            for index in solver.wrong_answers(clues, word)
        ]
    return answer


def _right_answer(index: int, word: str, guess: str) -> Json:
    bull_count, cow_count = bulls.score(word, guess)
    return {"index": index, "bulls": bull_count, "cows": cow_count}
