from unittest.mock import patch

from games.play import actions, tasks
from tests.support.games import KOT, REKA, SECRET, Caller, later, refused, start


def test_a_review_is_worked_out_once_after_the_game(vasya, petya):
    game = start("slovoboy", vasya, petya)
    path = f"/games/{game}/review"
    actions.move(game, vasya, 0, KOT)
    actions.move(game, petya, 1, REKA)
    assert refused(Caller(vasya).get(path)) == (409, "not_over")
    actions.resign(game, petya)
    with patch("games.core.queueing.queue") as queue:
        assert [Caller().get(path).status_code for _ in range(2)] == [202, 202]
        assert queue.call_count == 1
        with later(seconds=13):
            Caller().get(path)
        assert queue.call_count == 2, "a task that was lost is queued again"
    tasks.review(game)
    assert [turn["word"] for turn in Caller().get(path).json()["moves"]] == ["кот", "река"]


def test_only_its_owner_learns_of_a_notebooks_wrong_marks(vasya):
    game, me = start("bulls", vasya), Caller(vasya)
    me.put(f"/games/{game}/notebook", {"letters": {"к": "absent", "а": "absent"}})
    actions.move(game, vasya, 0, {"word": SECRET})
    me.get(f"/games/{game}/review")
    tasks.review(game)
    wrong = me.get(f"/games/{game}/review").json()["wrong_marks"]
    assert wrong == [{"letter": "к", "mark": "absent", "position": None}]
    assert Caller().get(f"/games/{game}/review").json()["wrong_marks"] == []
