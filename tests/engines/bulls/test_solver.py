from dataclasses import replace
from statistics import fmean

import pytest

from benchmarks.quality.solver import answer_table, most_informative
from games.engines.bulls import solver
from games.engines.bulls.table import Words, answer_code
from games.rules.bulls import has_shape, score
from games.rules.words import WordLists


def clues_for(secret, *guesses):
    return [(guess, *score(secret, guess)) for guess in guesses]


def test_the_table_agrees_with_the_rules(lists):
    for secret in lists.secrets[:5]:
        expected = [answer_code(*score(secret, guess)) for guess in lists.guesses[:3000]]
        assert Words(lists.guesses[:3000]).answers(secret).tolist() == expected


@pytest.mark.parametrize("secret", ["мама", "колос", "молоко", "барабан", "карандаш"])
def test_the_table_agrees_with_the_rules_where_letters_repeat(lists, secret):
    nouns = [word for word in lists.nouns[:20000] if len(word) == len(secret)]
    assert Words(nouns).answers(secret).tolist() == [answer_code(*score(secret, w)) for w in nouns]


def test_every_secret_takes_at_most_6_guesses_and_fewer_than_by_information_alone(lists):
    solutions = [solver.solve(secret, lists) for secret in lists.secrets]

    assert [solution[-1] for solution in solutions] == list(lists.secrets)
    assert max(map(len, solutions)) <= 6
    assert {word for solution in solutions for word in solution} <= set(lists.guesses) - lists.rude
    assert fmean(map(len, solutions)) < fmean(most_informative(answer_table(lists)))


def test_the_same_clues_bring_the_same_guess_in_another_process(lists):
    solution = solver.solve("кучер", lists)
    clues = [list(clue) for clue in clues_for("кучер", *solution[:2])]
    assert solver.next_guess(clues, replace(lists)) == solution[2]


def test_a_noun_outside_the_secrets_widens_the_search(lists):
    known = set(lists.secrets) | lists.rude
    for noun in [w for w in lists.nouns if len(w) == 5 and has_shape(w) and w not in known][::200]:
        solution = solver.solve(noun, lists)
        assert solution[-1] == noun
        assert len(set(solution)) == len(solution) <= 10


def test_it_follows_the_admins_changes(lists):
    banned = {*solver.OPENINGS, *solver.solve("кучер", lists)[:-1]}
    changed = WordLists(
        tuple(word for word in (*lists.nouns, "хрюмб") if word not in banned),
        tuple(word for word in (*lists.guesses, "хрюмб") if word not in banned),
        tuple(word for word in (*lists.secrets, "хрюмб") if word not in banned),
    )
    for secret in ("кучер", "хрюмб"):
        solution = solver.solve(secret, changed)
        assert solution[-1] == secret
        assert len(solution) <= 6
        assert not banned & set(solution)


def test_secrets_that_are_no_longer_guesses_are_still_found():
    secrets = ("лодка", "водка", "сотка", "ложка")
    lists = WordLists(secrets, ("шприц",), secrets)
    assert [solver.solve(secret, lists)[-1] for secret in secrets] == list(secrets)


def test_candidates_are_the_secrets_that_fit(lists):
    fitting = [secret for secret in lists.secrets if score(secret, "ручка") == (2, 2)]
    assert "кучер" in fitting
    assert solver.candidates([("ручка", 2, 2)], lists) == fitting


@pytest.mark.parametrize(
    "clues",
    [[("ручка", 4, 1)], [("ручка", 0, 6)], [("ручка", 1, -6)], [("ручка", 0, 0), ("кучер", 2, 2)]],
)
def test_contradictory_answers_have_no_guess(lists, clues):
    assert solver.next_guess(clues, lists) is None


def test_the_wrong_answer_is_named():
    clues = [*clues_for("кучер", "место"), ("ручка", 1, 3), *clues_for("кучер", "весна")]
    assert solver.wrong_answers(clues, "кучер") == [1]


@pytest.mark.parametrize("word", ["хрюмб", "кот", "abcde", ""])
def test_a_word_that_cannot_be_found_is_refused(lists, word):
    with pytest.raises(ValueError, match="five different letters"):
        solver.solve(word, lists)
