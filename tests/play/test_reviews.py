import pytest

from games.core import limits
from games.play import actions, tasks
from games.play.models import Review
from tests.support.broker import take_tasks
from tests.support.games import KOT, REKA, SECRET, Caller, known, later, refused


@pytest.mark.django_db(transaction=True)
def test_a_review_is_worked_out_once_after_the_game(vasya, petya):
    game = known("slovoboy", vasya, petya)
    path = f"/games/{game}/review"
    actions.move(game, vasya, 0, KOT)
    actions.move(game, petya, 1, REKA)
    assert refused(Caller(vasya).get(path)) == (409, "not_over")
    actions.resign(game, petya)
    take_tasks("slow")
    assert [Caller(vasya).get(path).status_code for _ in range(2)] == [202, 202]
    queued = [("games.play.tasks.review", [game, str(vasya.pk)])]
    assert take_tasks("slow") == queued
    with later(seconds=13):
        Caller(vasya).get(path)
    assert take_tasks("slow") == queued, "a task that was lost is queued again"
    tasks.review(game)
    assert [turn["word"] for turn in Caller().get(path).json()["moves"]] == ["кот", "река"]


def test_only_its_owner_learns_of_a_notebooks_wrong_marks(vasya):
    game, me = known("bulls", vasya), Caller(vasya)
    me.put(f"/games/{game}/notebook", {"letters": {"к": "absent", "а": "absent"}})
    actions.move(game, vasya, 0, {"word": SECRET})
    me.get(f"/games/{game}/review")
    tasks.review(game)
    wrong = me.get(f"/games/{game}/review").json()["wrong_marks"]
    assert wrong == [{"letter": "к", "mark": "absent", "position": None}]
    assert Caller().get(f"/games/{game}/review").json()["wrong_marks"] == []


def test_a_cancelled_game_has_no_review(vasya, petya):
    game = known("slovoboy", vasya, petya)
    actions.move(game, vasya, 0, KOT)
    actions.resign(game, petya)
    assert refused(Caller(vasya).get(f"/games/{game}/review")) == (404, "not_found")
    assert not Review.objects.exists()


def test_only_new_reviews_count_against_their_askers_limit(vasya, petya, monkeypatch):
    monkeypatch.setitem(limits.RATES, "reviews", limits.Rate(2, 10**10))
    games = [known("bulls", vasya) for _ in range(3)]
    for game in games:
        actions.move(game, vasya, 0, {"word": SECRET})
    me = Caller(vasya)
    asked = [me.get(f"/games/{games[index]}/review").status_code for index in (0, 0, 1, 2, 1)]
    assert asked == [202, 202, 202, 429, 202]
    assert Caller(petya).get(f"/games/{games[2]}/review").status_code == 202
