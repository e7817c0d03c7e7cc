from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.rules.bulls import score
from tests.support.games import Caller, refused

pytestmark = pytest.mark.django_db


def answer_for(word, *, slip_at=None):
    """Answers the computer until it stops guessing. Returns the answers and its last word."""
    answers = []
    while (said := Caller().post("/solver", {"answers": answers}).json())["state"] == "guessing":
        bulls, cows = score(word, said["guesses"][-1])
        answers.append({"bulls": bulls, "cows": cows + (len(answers) == slip_at)})
    return answers, said


def solve(*words):
    call_command("solve", *words, stdout=(printed := StringIO()))
    return [line.split() for line in printed.getvalue().splitlines()]


@pytest.mark.parametrize("word", ["кучер", "фьорд"])
def test_the_page_and_the_command_find_a_word_by_the_same_guesses(word):
    _, said = answer_for(word)
    assert said["state"] == "solved"
    assert said["guesses"][-1] == word
    assert solve(word.upper()) == [said["guesses"]]


def test_a_wrong_answer_is_noticed_and_then_pointed_out():
    answers, said = answer_for("лодка", slip_at=0)
    assert said["state"] == "contradiction"
    told = Caller().post("/solver", {"answers": answers, "word": "Лодка"}).json()
    bulls, cows = score("лодка", said["guesses"][0])
    assert told["wrong_answers"] == [{"index": 0, "bulls": bulls, "cows": cows}]
    assert told["known"] is True


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"answers": [{"bulls": 3, "cows": 3}]}, (400, "bad_request")),
        ({"answers": [{"bulls": 5, "cows": 0}] * 2}, (400, "bad_request")),
        ({"answers": [{"word": "ручка", "bulls": 1, "cows": 0}]}, (400, "bad_request")),
        ({"word": "мама"}, (422, "wrong_length")),
    ],
)
def test_impossible_answers_are_refused(body, refusal):
    assert refused(Caller().post("/solver", body)) == refusal


def test_solve_names_a_bad_word_and_why():
    with pytest.raises(CommandError, match=r"колос.*Repeated: о"):
        solve("кучер", "колос")
