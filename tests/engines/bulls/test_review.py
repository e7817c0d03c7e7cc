import json

import pytest

from games.engines.bulls.review import review, wrong_marks
from games.engines.bulls.solver import solve
from games.engines.coaching import bulls as coach
from games.rules.base import TIMEOUT, replay
from games.rules.bulls import Bulls, has_shape, score
from games.rules.duel import Duel
from games.rules.words import FAMILIAR_NOUNS, WordLists


def entries(secret, words, lists, rules=None):
    rules = rules or Bulls()
    state = replay(rules, {"secret": secret}, [{"word": w} if w else TIMEOUT for w in words])
    view = rules.view(state if state.outcome else rules.resign(state, 0), None)
    return json.loads(json.dumps(review(view, lists)))["moves"]


def test_it_counts_the_secrets_left_before_and_after_each_guess(lists):
    left = list(lists.secrets)
    for move in entries("кучер", ["место", "ручка", "кучер"], lists):
        assert move["before"] == len(left)
        left = [word for word in left if score(word, move["word"]) == score("кучер", move["word"])]
        assert (move["after"], move["examples"]) == (len(left), left[:5])


def test_the_solvers_own_game_shows_full_skill(lists):
    moves = entries("кучер", solve("кучер", lists), lists)
    assert all(move["best"] == move["word"] and move["skill"] == 100 for move in moves)


def test_skill_does_not_depend_on_the_secret_but_luck_does(lists):
    hit, near, far = (entries(s, ["ручка"], lists)[0] for s in ("ручка", "кучер", "совет"))
    assert hit["skill"] == near["skill"] == far["skill"] < 100
    assert hit["luck"] == 100
    assert near["luck"] > 90 > far["luck"]


def test_a_guess_that_can_tell_nothing_has_no_skill_and_even_luck():
    lists = WordLists(("кучер",), ("кучер", "место"), ("кучер",))
    wasted, found = entries("кучер", ["место", "кучер"], lists)
    assert (wasted["skill"], wasted["luck"], wasted["best"]) == (0, 50, "кучер")
    assert (found["skill"], found["luck"]) == (100, 50)


def test_each_seat_of_a_duel_has_its_own_clues_and_a_timeout_has_none(lists):
    first, second, skipped, fourth = entries(
        "кучер", ["место", "ручка", None, "кучер"], lists, Duel()
    )
    assert first["before"] == second["before"] == len(lists.secrets)
    assert fourth["before"] == second["after"]
    assert skipped == {**dict.fromkeys(first), "seat": 0}


@pytest.mark.parametrize("listed", [True, False])
def test_a_word_outside_the_secrets_is_reviewed_among_all_nouns(lists, listed):
    nouns = [word for word in lists.nouns if len(word) == 5 and has_shape(word)]
    secret = nouns[-1] if listed else "хрюмб"
    first, last = entries(secret, ["место", secret], lists)
    assert (first["before"], last["after"]) == (len(nouns) + (not listed), 1)


def test_a_rude_secret_is_never_suggested():
    words = ("падло", "место")
    _, last = entries("падло", ["место", "падло"], WordLists(words, words, words[1:], {"падло"}))
    assert (last["best"], last["examples"], last["skill"]) == (None, [], 100)


def test_only_marks_that_the_secret_disproves_are_wrong():
    notebook = {
        "letters": {"к": "absent", "у": "present", "а": "present", "о": "absent"},
        "positions": {
            "у": ["unsuitable", "unsuitable", "exact", "unknown", "unknown"],
            "р": ["unknown", "unknown", "unknown", "unsuitable", "exact"],
        },
    }
    assert [tuple(mark.values()) for mark in wrong_marks(notebook, "кучер")] == [
        ("к", "absent", None),
        ("а", "present", None),
        ("у", "unsuitable", 1),
        ("у", "exact", 2),
    ]
    assert wrong_marks({}, "кучер") == []


def test_another_guess_is_named_only_if_it_is_better_and_familiar(lists):
    familiar = set(lists.nouns[:FAMILIAR_NOUNS])
    moves = [
        move
        for secret in lists.secrets[:40:4]
        for move in entries(secret, [*solve(secret, lists)[:1], "бухты", "шпиль", secret], lists)
    ] + entries("кучер", ["парок"], lists)
    others = [move for move in moves if move["best"] != move["word"]]
    assert others
    assert [move for move in others if move["skill"] == 100 or move["best"] not in familiar] == []


@pytest.mark.parametrize(
    "words", [("шест", "коты", "стол"), ("пришел", "столиц", "столик"), ("блогеры", "учебник")]
)
def test_a_word_of_another_length_is_reviewed_among_the_nouns_of_its_shape(lists, words):
    secret = words[-1]
    left = [word for word in lists.nouns if has_shape(word, len(secret))]
    for move in entries(secret, words, lists):
        assert move["before"] == len(left)
        left = [word for word in left if score(word, move["word"]) == score(secret, move["word"])]
        assert move["after"] == len(left)
        assert has_shape(move["best"], len(secret))
        assert 0 < move["skill"] <= 100
    assert left == [secret]


@pytest.mark.parametrize(
    "words",
    [
        ("кора", "папа", "мама"),
        ("колода", "болото", "молоко"),
        ("картинка", "карандаш"),
        ("место", "кулер"),
    ],
)
def test_for_a_set_word_all_nouns_are_counted_and_only_familiar_ones_named(lists, words):
    secret, familiar = words[-1], {*lists.nouns[:FAMILIAR_NOUNS], *words}
    view = Bulls().view(replay(Bulls(), {"secret": secret}, [{"word": w} for w in words]), 0)
    for ply, move in enumerate(entries(secret, words, lists)):
        best = [each["word"] for each in coach.best_moves(view, ply, lists)]
        assert {move["best"], *move["examples"], *best} <= familiar
        tried = coach.try_move(view, ply, {"word": words[ply]}, lists)
        counts = ("bulls", "cows", "before", "after", "expected")
        assert [tried[name] for name in counts] == [move[name] for name in counts]
        assert (move["bulls"], move["cows"]) == score(secret, words[ply])
