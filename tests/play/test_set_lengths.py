"""Words of four to eight letters, which a player may set for others."""

import pytest
from django.core.management import CommandError, call_command

from games.dictionary import actions as dictionary
from games.dictionary import lexicon
from games.dictionary.models import RefusedWord, Report
from games.play.models import Game
from tests.support.games import Caller, refused

pytestmark = pytest.mark.django_db


def offer(user, secret):
    return Caller(user, **{"Accept-Language": "en"}).post(
        "/challenges", {"kind": "bulls", "secret": secret}
    )


@pytest.fixture
def start(vasya, petya):
    def start(secret):
        challenge = offer(vasya, secret).json()["id"]
        assert Caller(petya).post(f"/challenges/{challenge}/accept").status_code < 300
        return Game.objects.get().id

    return start


def guess(user, game, word, ply=0):
    caller = Caller(user, **{"Accept-Language": "en"})
    return caller.post(f"/games/{game}/moves", {"ply": ply, "move": {"word": word}})


@pytest.mark.parametrize(
    ("secret", "miss", "counts"),
    [("стол", "шест", (0, 2)), ("столик", "пришёл", (0, 2)), ("учебник", "блогеры", (0, 2))],
)
def test_a_game_is_played_at_the_secrets_length(start, petya, secret, miss, counts):
    game = start(secret)
    view = guess(petya, game, miss).json()["view"]
    assert view["length"] == len(secret)
    assert (view["guesses"][0]["bulls"], view["guesses"][0]["cows"]) == counts
    assert guess(petya, game, secret, 1).json()["view"]["secret"] == secret
    assert Game.objects.get().reason == "solved"


@pytest.mark.parametrize(
    ("secret", "word", "counts"),
    [
        ("молоко", "колода", (3, 1)),
        ("колода", "молоко", (3, 1)),
        ("колос", "осока", (0, 4)),
        ("мама", "папу", (1, 0)),
        ("карандаш", "барабаны", (3, 2)),
    ],
)
def test_a_secret_that_repeats_a_letter_lets_guesses_do_so(start, petya, secret, word, counts):
    game = start(secret)
    view = guess(petya, game, word).json()["view"]

    assert view["repeats"] is True
    assert (view["guesses"][0]["bulls"], view["guesses"][0]["cows"]) == counts
    assert guess(petya, game, secret, 1).json()["view"]["secret"] == secret


@pytest.mark.parametrize("word", ["мудаками", "говнюков", "россиянн", "ивановна"])
def test_a_long_guess_with_repeats_is_checked_like_any(start, petya, word):
    game = start("карандаш")
    Game.objects.update(polite=True)

    assert refused(guess(petya, game, word)) == (422, "not_a_word")


def test_five_bulls_of_six_do_not_win(start, petya):
    view = guess(petya, start("столик"), "столиц")
    assert view.json()["view"]["guesses"][0]["bulls"] == 5
    assert view.json()["view"]["secret"] is None


def test_a_view_of_five_letters_has_no_length(start, petya):
    assert set(guess(petya, start("кучер"), "ручка").json()["view"]) == {"guesses", "secret"}


@pytest.mark.parametrize(
    ("secret", "code", "named"),
    [
        ("кот", "wrong_length", "four to eight letters, not 3"),
        ("будильник", "wrong_length", "four to eight letters, not 9"),
        ("cat", "wrong_alphabet", "c, a, t"),
        ("столами", "not_a_word", "Try “стол”"),
        ("коты", "not_a_word", "“кот” won't fit"),
        ("москва", "not_a_word", "proper name"),
    ],
)
def test_a_secret_is_refused_with_its_cause(vasya, secret, code, named):
    answer = offer(vasya, secret)
    assert refused(answer) == (422, code)
    assert named in str(answer.json())


@pytest.mark.parametrize(
    ("word", "code", "named"),
    [
        ("ручка", "wrong_length", "6 letters, not 5"),
        ("корова", "repeated_letter", "Repeated: о"),
        ("москве", "not_a_word", "proper name"),
        ("мудаки", "not_a_word", "Obscene"),
        ("бырзяк", "not_a_word", "not in the dictionary"),
    ],
)
def test_a_guess_is_refused_with_its_cause(start, petya, word, code, named):
    answer = guess(petya, start("столик"), word)
    assert refused(answer) == (422, code)
    assert named in str(answer.json())


def test_a_class_refuses_rude_forms(start, petya):
    game = start("столик")
    Game.objects.update(polite=True)
    assert refused(guess(petya, game, "чуваки")) == (422, "not_a_word")
    assert guess(petya, game, "чудаки").status_code == 200


def test_reports_and_decisions_cover_these_guesses(start, vasya, petya):
    game = start("столик")
    assert refused(guess(petya, game, "бырзяк")) == (422, "not_a_word")
    assert RefusedWord.objects.get().word == "бырзяк"
    for word, verdict in (("бырзяк", "good"), ("пришёл", "bad")):
        Caller(petya).post(f"/words/{word}/reports", {"list": "guesses", "verdict": verdict})
    assert Report.objects.count() == 2
    dictionary.accept_reports(vasya, Report.objects.all())

    assert "banned" in str(guess(petya, game, "пришёл").json())
    assert guess(petya, game, "бырзяк").status_code == 200
    assert not RefusedWord.objects.filter(word="бырзяк").exists()


def test_the_list_of_guesses_and_the_solver_keep_to_five_letters():
    dictionary.decide(None, ["бырзяк"], "guesses", True)
    assert {len(word) for word in lexicon.current().lists.guesses} == {5}
    assert [Caller().get(f"/words/{w}").json()["guess"] for w in ("бырзяк", "колос")] == [False] * 2
    with pytest.raises(CommandError, match="five letters, not 6"):
        call_command("solve", "столик")


@pytest.mark.parametrize(("marks", "status"), [(6, 200), (5, 400), (8, 400), (9, 400)])
def test_the_notebook_has_a_mark_for_each_letter(start, petya, marks, status):
    notebook = {"letters": {}, "positions": {"с": ["exact"] * marks}}
    assert Caller(petya).put(f"/games/{start('столик')}/notebook", notebook).status_code == status
