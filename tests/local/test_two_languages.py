"""Python is the reference for what a device does in JavaScript."""

import json
from random import Random

import pytest

from benchmarks.quality.matches import computer, play
from games.dictionary import lexicon, morphology, objections
from games.engines.slovoboy.board_words import BoardWords, owned_by
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import first_words
from games.engines.slovoboy.search import WIN, Position, Search
from games.local import pack
from games.play.kinds import KINDS
from games.rules.base import IllegalMove, replay
from games.rules.words import COMMON_NOUNS
from tests.support.device import RULES, device, generated_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def call():
    with device() as call:
        call("open", pack.contents(lexicon.current()))
        yield call


def test_generated_games_come_to_the_same_states_and_refusals():
    rng, seen = Random(1), set()
    with device() as call:
        for _ in range(400):
            kind, setup, attempts, results = generated_game(rng)
            assert call("attempt", kind, setup, attempts) == json.loads(json.dumps(results))
            seen |= {(kind, each["code"]) for each in results if "code" in each}
            seen.add((kind, results[-1]["outcome"]["reason"]))
    on_board = "base wipeout passes length resign aborted repeated_cell locked_cell too_short"
    in_guesses = "solved exhausted resign wrong_alphabet wrong_length repeated_letter"
    assert seen == {
        (kind, each)
        for kind, own in {"slovoboy": on_board, "bulls": in_guesses}.items()
        for each in f"{own} already_played not_a_word".split()
    }


@pytest.mark.parametrize(
    "text", ["Молоко ", "ёжик", "кот", "будильник", "карандаш", "cat", "бежал"]
)
def test_the_same_words_may_be_set(call, text):
    try:
        expected = KINDS["bulls"].chosen.read(text)
    except IllegalMove as refusal:
        assert call("readSecret", text)["code"] == refusal.code
    else:
        assert call("readSecret", text) == expected


def positions(lists, count):
    rng, rules = Random(1), RULES["slovoboy"]
    for letters in starter_boards()[:count]:
        turns = play(letters, [computer(3, lists)] * 2, rng).turns
        moves = [{"cells": turn.cells} if turn.word else {"pass": True} for turn in turns]
        yield replay(rules, {"letters": letters}, moves[: rng.randrange(len(moves))])


def test_an_opponent_sees_the_same_captures_and_weighs_them_alike(call, lists):
    compared = 0
    for state, (opponent, ability) in zip(
        positions(lists, 70), [*pack.OPPONENTS.items()] * 10, strict=True
    ):
        seat = len(state.turns) % 2
        view = RULES["slovoboy"].view(state, seat)
        board = BoardWords(state.letters, lists, COMMON_NOUNS)
        known = board.commonest(ability.vocabulary) | board.among(first_words())
        known &= board.without(turn.word for turn in state.turns)
        position = Position(seat, owned_by(view, seat), owned_by(view, 1 - seat))
        search = Search(board, known, weights=ability.weights)
        theirs = {taken: rest for taken, *rest in call("weigh", view, opponent.id)}
        captures = board.captures(position.mine, known)
        assert set(theirs) == {taken for taken, _ in captures}
        for capture in captures:
            if (worth := search.score(position, capture, 1)) != WIN:
                assert theirs[capture[0]] == [board.word(capture[1]), pytest.approx(worth)]
                compared += 1
    assert compared > 300


def test_an_opponents_moves_are_legal_polite_and_of_its_own_vocabulary(call, lists):
    for board, (opponent, ability) in zip(starter_boards(), pack.OPPONENTS.items(), strict=False):
        rules = RULES["slovoboy"]
        known = {*lists.nouns[: ability.vocabulary], *first_words()} - lists.rude
        state = rules.start({"letters": board})
        while not state.outcome:
            move = call("chooseMove", rules.view(state, None), opponent.id)
            state = rules.play(state, move, known.__contains__)
        assert state.outcome.winner is not None


def test_a_device_mostly_names_the_base_form_that_the_server_would(call, lists):
    words = lexicon.current()
    forms = {
        morphology.plain(form.spelling)
        for noun in lists.nouns[:3000:30]
        for reading in morphology.readings(noun)[:1]
        for form in morphology.forms(reading)
    }
    pairs = [
        (call("objectionTo", form, "nouns").get("base"), objections.to_noun(words, form).base)
        for form in sorted(forms)
        if not words.is_noun(form)
    ]
    named = [(ours, words.spelling(right)) for ours, right in pairs if ours]
    assert len(named) > 0.6 * len(pairs) > 300
    assert sum(ours == right for ours, right in named) > 0.95 * len(named)
