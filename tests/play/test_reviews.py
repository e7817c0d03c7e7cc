import pytest

from games.core import limits
from games.play import actions, tasks
from games.play.models import Review
from tests.play.test_learning import march
from tests.support.broker import take_tasks
from tests.support.games import KOT, REKA, SECRET, Caller, begin, known, later, refused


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


def reviewed(game, user, *dropped):
    """Without these fields in what is stored, as an earlier release left it."""
    Caller(user).get(f"/games/{game}/review")
    tasks.review(game)
    stored = Review.objects.get(game=game).result
    moves = [{k: v for k, v in move.items() if k not in dropped} for move in stored["moves"]]
    Review.objects.filter(game=game).update(result=stored | {"moves": moves})
    return Caller(user, **{"Accept-Language": "en"}).get(f"/games/{game}/review").json()


def test_a_lost_game_is_read_with_its_moments_and_its_reasons(vasya, petya):
    game = march(begin("slovoboy", vasya, petya).id, vasya, petya)
    review = reviewed(game, petya)
    assert set(Review.objects.get().result) == {"moves", "vocabulary"}
    assert len(review["moments"]) in (2, 3)
    for moment in review["moments"]:
        assert (moment["better"] or moment)["word"] in moment["text"].replace("ё", "е")
    assert review["moments"][-1]["kind"] in ("mistake", "blunder")
    assert review["why_lost"][0]["text"].startswith("The winner led from turn")


def hunted(user, *words):
    game = begin("bulls", user, setup={"secret": words[-1]}).id
    for ply, word in enumerate(words):
        actions.move(game, user, ply, {"word": word})
    return game


def test_each_guess_has_a_verdict_and_its_reason(vasya):
    game = hunted(vasya, "сетка", "пилон", "полив", "сетки", SECRET)
    first, _, again, ignoring, last = reviewed(game, vasya)["moves"]
    assert (first["verdict"], again["verdict"], last["verdict"]) == ("best", "weak", "found")
    known, costly = again["reasons"]
    assert known["text"] == "The secret has none of П, О, Л, И, as “пилон” had shown."
    assert costly["code"] == "leaves_more" and costly["left"] > costly["least"]
    assert ignoring["reasons"][0]["letters"] == ["и"]


def test_an_ignored_answer_is_counted_by_the_rule_for_repeated_letters(vasya):
    game = hunted(vasya, "колода", "колоды", "молоко")
    reasons = reviewed(game, vasya, "expected", "best_expected")["moves"][1]["reasons"]
    assert reasons[0]["text"] == (
        "It couldn't be the secret: “колода” would then have got 5 bulls and 0 cows."
    )
    assert reasons[1]["code"] in ("tells_less", "only_one")


def test_a_test_of_new_letters_is_no_oversight_and_no_mean_is_below_one(vasya):
    game = hunted(vasya, "ручка", "сапог", "билет", "гость", "посев")
    probe, careless = reviewed(game, vasya)["moves"][2:4]
    assert (probe["verdict"], probe["best_expected"] < 1) == ("weak", True)
    assert [reason["code"] for reason in probe["reasons"]] == ["tells_less"]
    assert careless["reasons"][0]["code"] == "ignored_answer"
