from itertools import permutations

import pytest

from games.rules.base import TIMEOUT, IllegalMove, Outcome, Reason
from games.rules.bulls import Bulls, score
from games.rules.duel import Duel

SOLO, DUEL = Bulls(), Duel()
SECRET = "кучер"
MISSES = ["".join(letters) for letters in permutations("абвгд")]


def play(rules, *words, is_word=lambda word: True):
    state = rules.start({"secret": SECRET})
    for word in words:
        move = word if word == TIMEOUT else rules.read_move({"word": word})
        state = rules.play(state, move, is_word)
    return state


def words_seen(rules, state, seat, **options):
    return [guess["word"] for guess in rules.view(state, seat, **options)["guesses"]]


@pytest.mark.parametrize(
    ("guess", "counts"),
    [("ручка", (2, 2)), ("кучер", (5, 0)), ("слова", (0, 0)), ("речку", (1, 4))],
)
def test_bulls_are_in_place_and_cows_elsewhere(guess, counts):
    assert score(SECRET, guess) == counts


@pytest.mark.parametrize(
    ("word", "code", "details"),
    [
        ("pучкaa", "wrong_alphabet", {"letters": ["p", "a"]}),
        ("ру ка", "wrong_alphabet", {"letters": [" "]}),
        ("мама", "wrong_length", {"length": 4}),
        ("", "wrong_length", {"length": 0}),
        ("берёт", "repeated_letter", {"letters": ["е"]}),
        ("АКТЁР", "already_played", {"word": "актер"}),
        ("абвгд", "not_a_word", {"word": "абвгд"}),
    ],
)
def test_refusals_come_in_order(word, code, details):
    with pytest.raises(IllegalMove) as caught:
        play(SOLO, "актер", word, is_word={"актер"}.__contains__)
    assert (caught.value.code, caught.value.details) == (code, details)


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        (MISSES[:13], None),
        ([*MISSES[:13], SECRET], Outcome(0, Reason.SOLVED)),
        (MISSES[:14], Outcome(None, Reason.EXHAUSTED)),
        ([TIMEOUT], Outcome(None, Reason.TIMEOUT)),
    ],
)
def test_the_secret_is_shown_when_a_solo_game_ends(words, outcome):
    state = play(SOLO, *words)
    assert state.outcome == outcome
    assert SOLO.view(state, 0)["secret"] == (SECRET if outcome else None)


def test_giving_up_shows_the_secret():
    state = SOLO.resign(play(SOLO), 0)
    assert state.outcome == Outcome(None, Reason.RESIGN)
    assert SOLO.view(state, 0)["secret"] == SECRET


def test_the_secret_wins_after_it_has_left_the_dictionary():
    assert play(SOLO, SECRET, is_word=lambda word: False).outcome == Outcome(0, Reason.SOLVED)


def test_a_sealed_game_shows_spectators_only_counts():
    state = play(SOLO, "ручка", SECRET)
    assert words_seen(SOLO, state, 0, sealed=True) == ["ручка", SECRET]
    assert SOLO.view(state, None, sealed=True) == {
        "guesses": [
            {"seat": 0, "word": None, "bulls": 2, "cows": 2},
            {"seat": 0, "word": None, "bulls": 5, "cows": 0},
        ],
        "secret": None,
    }


def test_a_duel_hides_the_other_sides_words_until_it_ends():
    state = play(DUEL, "ручка", "ручка", SECRET)
    assert words_seen(DUEL, state, 0) == ["ручка", None, SECRET]
    assert words_seen(DUEL, state, 1) == [None, "ручка", None]
    assert words_seen(DUEL, state, None) == [None] * 3
    assert words_seen(DUEL, DUEL.resign(state, 1), None) == ["ручка", "ручка", SECRET]


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ([SECRET], None),
        ([SECRET, "ручка"], Outcome(0, Reason.SOLVED)),
        (["ручка", SECRET], Outcome(1, Reason.SOLVED)),
        ([SECRET, SECRET], Outcome(None, Reason.SOLVED)),
        (MISSES[:27], None),
        (MISSES[:28], Outcome(None, Reason.EXHAUSTED)),
        ([TIMEOUT], Outcome(None, Reason.ABORTED)),
        (["ручка", TIMEOUT], Outcome(None, Reason.ABORTED)),
        ([SECRET, TIMEOUT], Outcome(0, Reason.SOLVED)),
        ([*MISSES[:2], TIMEOUT, "ручка"], None),
        ([*MISSES[:2], TIMEOUT, "ручка", TIMEOUT], Outcome(1, Reason.TIMEOUT)),
        ([*MISSES[:25], TIMEOUT, "ручка", TIMEOUT], Outcome(0, Reason.TIMEOUT)),
    ],
)
def test_how_a_duel_ends(words, outcome):
    assert play(DUEL, *words).outcome == outcome


@pytest.mark.parametrize(
    ("words", "seat", "outcome"),
    [
        (["ручка"], 1, Outcome(None, Reason.ABORTED)),
        (["ручка", "ручка"], 0, Outcome(1, Reason.RESIGN)),
        ([SECRET], 1, Outcome(0, Reason.RESIGN)),
        ([SECRET], 0, Outcome(0, Reason.SOLVED)),
    ],
)
def test_resigning_a_duel(words, seat, outcome):
    assert DUEL.resign(play(DUEL, *words), seat).outcome == outcome
