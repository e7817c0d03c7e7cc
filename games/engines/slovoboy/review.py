"""The review of a finished СловоБой game: who was ahead, and what would have been better."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import tanh

from games.engines.slovoboy.board_words import BoardWords, Capture
from games.engines.slovoboy.search import WIN, Choice, OutOfTime, Position, Search
from games.rules.base import Json
from games.rules.slovoboy import BASES, capture, mask_of
from games.rules.words import WordLists

COMMON = 6000
"""A word is common if it is among this many nouns."""
EXPECTED = 12000
"""The look-ahead expects these nouns of both players, and any others that they went on to play.
Only these are suggested: further down the list, most words are obscure."""
DEPTHS = (2, 4)
"""Even, so that a word is judged with the opponent's answer to it."""
SECONDS = 4.0

NOTICEABLE = 0.15
"""The least gain in score for which another word is shown, however decided the game is."""
# Losses of advantage, which runs from -1 to 1.
MISTAKE = 0.25
BLUNDER = 0.5
_DECIDED = 8.0
_ADJECTIVE = re.compile(r".{3}(ый|ая|яя|ое|ее|ые|[кшщ]ий|[кщ]ие|[шн]ние|ной|[ое]вой)$")


@dataclass(frozen=True)
class Turn:
    position: Position
    word: str | None
    timed_out: bool
    played: Capture
    suggestible: int
    expected: int
    advisable: int
    """The suggestible words, less those like «домашние», which a reader takes for adjectives.
    They are shown only where they win at once."""


def review(view: Json, lists: WordLists) -> Json:
    deadline = time.monotonic() + SECONDS
    board = BoardWords(view["letters"], lists)
    turns = turns_of(view, board)
    entries = [glance(turn, board) for turn in turns]
    # Each pass looks further than the last. It starts at the end, where the game was decided.
    with suppress(OutOfTime):
        for depth in (1, *DEPTHS):
            for ply in reversed(range(len(turns))):
                entries[ply] |= study(turns[ply], board, depth, lambda: time.monotonic() > deadline)
    for turn, entry in zip(turns, entries, strict=True):
        if turn.timed_out:
            entry["verdict"] = None  # The player chose nothing, so there is nothing to judge.
        entry["answer"] = answer_to(turn, board) if entry["verdict"] else None
    return {"moves": entries, "vocabulary": EXPECTED}


def turns_of(view: Json, board: BoardWords) -> list[Turn]:
    bits = {word: index for index, word in enumerate(board.words)}
    unplayed = board.everything
    expected = board.commonest(EXPECTED) | (
        unplayed ^ board.without(move["word"] for move in view["moves"])
    )
    adjectives = board.among({word for word in board.words if _ADJECTIVE.search(word)})
    mine, theirs = BASES
    turns = []
    for ply, move in enumerate(view["moves"]):
        used = mask_of(move["cells"])
        word = 1 << bits[move["word"]] if move["word"] in bits else 0
        turns.append(
            Turn(
                position=Position(move["seat"], mine, theirs),
                word=move["word"],
                timed_out=ply in view["timeouts"],
                played=(used & ~mine, word),
                suggestible=unplayed & board.commonest(EXPECTED),
                expected=unplayed & expected,
                advisable=unplayed & board.commonest(EXPECTED) & ~adjectives,
            )
        )
        unplayed &= ~word
        theirs, mine = capture(mine, theirs, used)
    return turns


def glance(turn: Turn, board: BoardWords) -> Json:
    """What can be said without looking ahead, so that every turn has it whatever the time."""
    seat, mine, theirs = turn.position
    score = Search(board, turn.expected).score(turn.position, turn.played, 1)
    missed = None if score == WIN else board.win(seat, mine, theirs, turn.suggestible)
    return {
        "seat": seat,
        "word": turn.word,
        "advantage": for_seat_0(seat, score),
        "verdict": "missed_win" if missed else None,
        "better": suggestion(missed, mine, board) if missed else None,
    }


def study(turn: Turn, board: BoardWords, depth: int, out_of_time: Callable[[], bool]) -> Json:
    if out_of_time():
        raise OutOfTime
    seat, mine, theirs = turn.position
    search = Search(board, turn.expected, out_of_time)
    played = search.score(turn.position, turn.played, depth)
    found: Json = {"advantage": for_seat_0(seat, _steadied(search, turn, played, depth))}
    if played == WIN or board.win(seat, mine, theirs, turn.suggestible):
        return found

    found |= {"verdict": None, "better": None}
    for words in (turn.advisable & board.commonest(COMMON), turn.advisable):
        options = [c for c in board.captures(mine, words) if c[0] & ~turn.played[0]]
        if choice := _improvement(search, turn, options, played, depth):
            found["better"] = suggestion(choice.capture, mine, board)
            # Not knowing a rare word is no mistake.
            if found["better"]["common"]:
                found["verdict"] = _verdict(played, choice.score)
            break
    return found


def answer_to(turn: Turn, board: BoardWords) -> Json | None:
    """The opponent's best answer to the word played, which shows what was wrong with it."""
    seat, mine, theirs = turn.position
    mine, theirs = capture(mine, theirs, turn.played[0])
    if mine & BASES[1 - seat] or not theirs:
        return None
    words = turn.expected & ~turn.played[1]
    best = won = board.win(1 - seat, theirs, mine, words)
    if not best and (options := board.captures(theirs, words)):
        best = Search(board, words).deepen(Position(1 - seat, theirs, mine), options, 2).capture
    return suggestion(best, theirs, board) | {"wins": bool(won)} if best else None


def _steadied(search: Search, turn: Turn, score: float, depth: int) -> float:
    """A line flatters whoever moves last in it, which would make the graph zigzag. So the graph
    takes the mean of a line that ends with each player."""
    if depth == 1 or abs(score) >= _DECIDED:
        return score
    shorter = search.score(turn.position, turn.played, depth - 1)
    return (score + _bounded(shorter)) / 2


def _improvement(
    search: Search, turn: Turn, options: list[Capture], played: float, depth: int
) -> Choice | None:
    """Where the look-ahead sees the same ending either way, the better-looking capture counts."""
    looks = {c[0]: search.score(turn.position, c, 1) for c in [turn.played, *options]}
    best = None
    for option in sorted(options, key=lambda c: -looks[c[0]]):
        floor = best.score if best else played - NOTICEABLE
        if (score := search.score(turn.position, option, depth, floor)) > floor:
            best = Choice(option, score)
    if best is None or best.score < played:
        return None
    gains_more = looks[best.capture[0]] - looks[turn.played[0]] >= NOTICEABLE
    return best if best.score - played >= NOTICEABLE or gains_more else None


def _verdict(played: float, best: float) -> str | None:
    loss = _advantage(best) - _advantage(played)
    if loss >= BLUNDER:
        return "blunder"
    let_opponent_win = played == 1 - WIN and best > played
    return "mistake" if loss >= MISTAKE or let_opponent_win else None


def suggestion(better: Capture, mine: int, board: BoardWords) -> Json:
    targets, words = better
    word = board.word(words)
    return {
        "word": word,
        "cells": board.spell(word, mine, targets),
        "common": bool(words & board.commonest(COMMON)),
    }


def _advantage(score: float) -> float:
    """Half as sure as the evaluation is, since people slip. Only the win itself is worth 1."""
    return 1.0 if score == WIN else tanh(_bounded(score) / 4)


def _bounded(score: float) -> float:
    return max(-_DECIDED, min(score, _DECIDED))


def for_seat_0(seat: int, score: float) -> float:
    return round(-_advantage(score) if seat else _advantage(score), 3)
