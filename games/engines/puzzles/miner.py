"""Finds puzzles in games: people's, or those that it plays for the purpose."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from random import Random

from games.engines.puzzles import clues
from games.engines.puzzles.base import Flawed, Found, Goal, Task
from games.engines.puzzles.judging import rating_of
from games.engines.puzzles.tactics import Tactics
from games.engines.slovoboy import dealer
from games.engines.slovoboy.board_words import BoardWords
from games.engines.slovoboy.player import Ability, think
from games.rules.base import Json
from games.rules.slovoboy import BASES, CELLS, SIDE, Slovoboy, State, available, capture
from games.rules.words import WordLists

STARTERS = Path(__file__).with_name("starters.jsonl")
MOST_RIGHT = 0.17
"""Below the rule's fifth, so that a few new words spoil nothing."""
LONGEST_GAME = 60
"""In turns. A solver has to be shown the words already played."""
MOST_THREATS = 12

_RULES = Slovoboy()


def starters() -> tuple[str, list[Found]]:
    """A new installation's stock, after the fingerprint of the lists that it is sound under."""
    head, *rows = map(json.loads, STARTERS.read_text("utf-8").splitlines())
    found = [Found(Task(goal, seat, view), rating) for goal, rating, seat, view in rows]
    return head["sound_under"], found


def mine(goal: str, lists: WordLists, rng: Random) -> list[Found]:
    """One short attempt, which may find nothing, or find the board's other goal too."""
    if goal == Goal.DEDUCE:
        return _rated(clues.compose(lists, rng), lists)
    state = _RULES.start({"letters": dealer.deal_quickly(lists, rng)})
    players = [Ability(rng.choice((2000, 3000, 6000)), 0.75, 1, True) for _seat in range(2)]
    while (seat := _RULES.turn(state)) is not None and len(state.turns) < LONGEST_GAME:
        move = think(_RULES.view(state, seat), seat, players[seat], lists, rng, lambda: False)
        state = _RULES.play(state, move, lambda word: True)
    return in_game(_RULES.view(state, None), lists, rng)


def in_game(view: Json, lists: WordLists, rng: Random) -> list[Found]:
    """From a finished game of either kind. Neighbouring positions are much alike, so a game gives
    at most one puzzle of each goal."""
    if "guesses" in view:
        words = [guess["word"] for guess in view["guesses"] if guess["word"]]
        is_usual = len(view["secret"]) == clues.LETTERS
        return _rated(clues.from_guesses(view["secret"], words, lists), lists) if is_usual else []
    if _spells_rude_word(view["letters"], lists):
        return []
    board = BoardWords(view["letters"], lists, rude=True)
    states = list(_close_fights(view, lists))
    rng.shuffle(states)
    # A threat that is hard to stop is seldom played, so those that could have been count too.
    threats = (threat for state in states for threat in _sharp_threats(state, board))
    return [
        *_first(Goal.SAVE, chain(states, islice(threats, MOST_THREATS)), board),
        *_first(Goal.WIN_IN_TWO, states, board),
    ]


def _first(goal: Goal, states: Iterable[State], board: BoardWords) -> list[Found]:
    for state in states:
        with suppress(Flawed):
            task = _task(goal, state)
            return [Found(task, Tactics(task, board).rate(MOST_RIGHT))]
    return []


def _task(goal: Goal, state: State) -> Task:
    view = _RULES.view(state, None)
    shown = {"letters": state.letters, "owners": view["owners"], "played": _RULES.words(view)}
    return Task(goal, len(state.turns) % 2, shown)


def _close_fights(view: Json, lists: WordLists) -> Iterator[State]:
    """The positions in which a side stands next to the other's base, up to the first rude word."""
    state = State(view["letters"])
    for move in view["moves"][:LONGEST_GAME]:
        made = {"cells": move["cells"]} if move["word"] else {"pass": True}
        state = _RULES.play(state, made, lambda word: True)
        if state.outcome or move["word"] in lists.rude:
            return
        if any(available(state.owned[seat]) & BASES[1 - seat] for seat in (0, 1)):
            yield state


def _sharp_threats(state: State, board: BoardWords) -> Iterator[State]:
    """After each of the mover's largest captures that few of the opponent's can answer."""
    attack = Tactics(_task(Goal.SAVE, state), board)
    seat, words = attack.seat, attack.everyday
    if board.winners(seat, attack.mine, attack.theirs, attack.words):
        return
    for made in board.captures(attack.mine, words):
        mine, theirs = capture(attack.mine, attack.theirs, made[0])
        if not board.winners(seat, mine, theirs, words):
            continue
        answers = [capture(theirs, mine, taken) for taken, _ in board.captures(theirs, words)]
        saving = sum(not board.winners(seat, now, held, words) for held, now in answers)
        if 0 < saving <= len(answers) / 2:
            yield _RULES.play(state, attack.write(made, attack.mine), lambda word: True)


def _spells_rude_word(letters: str, lists: WordLists) -> bool:
    """A player may have chosen the board."""
    rows = " ".join(letters[start : start + SIDE] for start in range(0, CELLS, SIDE))
    return any(word in text for text in (letters, rows[::-1]) for word in lists.rude)


def _rated(task: Task | None, lists: WordLists) -> list[Found]:
    rating = rating_of(task, lists) if task else None
    return [Found(task, rating)] if task and rating else []
