from datetime import timedelta

import pytest

from games.core import days
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import LADDER
from games.leaderboards import measures
from games.play import actions, computer
from games.play.bulls import daily
from games.play.kinds.opponents import SLOVOBOY
from games.play.learning import ladder, reviews
from games.play.models import DailyWord, Game, Review
from games.play.storage.match import load
from tests.support.games import KOT, LETTERS, SECRET, Caller, begin, known, later

pytestmark = pytest.mark.django_db


@pytest.fixture
def caller(vasya):
    return Caller(vasya)


def cells(word):
    return {"cells": [LETTERS.index(letter) for letter in word]}


def hint(caller, game_id, step):
    return caller.post(f"/games/{game_id}/hint", {"step": step})


def march(game_id, vasya, petya=None):
    """Seat 0 takes the base of an opponent who keeps out of the way."""
    words = ["кот", "сын", "порт", "ус", "лик", "бусы", "лес", "уж", "сок"]
    for ply, word in enumerate(words):
        if ply % 2 and not petya:
            actions.computer_move(game_id, 1, ply, cells(word))
        else:
            actions.move(game_id, petya if ply % 2 else vasya, ply, cells(word))
    return game_id


def test_the_opponents_come_weakest_first_and_each_has_an_engine():
    items = Caller().get("/opponents").json()["items"]
    assert [item["level"] or item["id"] for item in items] == list(LADDER)
    assert [item["level"] for item in items if item["level"]] == [1, 2, 3, 4, 5]
    assert [item["rating"] for item in items] == sorted({item["rating"] for item in items})


@pytest.mark.parametrize(("name", "level"), [("second-grader", 1), ("student", 3), ("poet", 4)])
def test_an_opponent_between_levels_counts_as_the_lower(caller, name, level):
    game = caller.post("/games", {"kind": "slovoboy", "opponent": name, "seat": 0}).json()
    assert (game["players"][1]["level"], game["opponent"]) == (level, name)


def test_a_pupils_computer_keeps_to_the_common_list(caller, lists):
    for board in starter_boards()[:6]:
        asked = {"kind": "slovoboy", "opponent": "professor", "seat": 1, "board": board}
        game_id = caller.post("/games", asked).json()["id"]
        Game.objects.update(polite=True)
        computer._take_turn(game_id, 0)
        assert load(game_id).view(0)["moves"][0]["word"] in lists.common


def test_a_new_opponent_moves_counts_as_level_4_and_stays_for_the_rematch(caller, vasya):
    game = caller.post("/games", {"kind": "slovoboy", "opponent": "professor", "seat": 1}).json()
    assert (game["players"][0]["level"], game["opponent"]) == (4, "professor")
    computer._take_turn(game["id"], 0)
    assert load(game["id"]).ply == 1
    caller.post(f"/games/{game['id']}/resign")
    again = caller.post(f"/games/{game['id']}/rematch", {}).json()["game"]
    assert caller.get(f"/games/{again}").json()["opponent"] == "professor"


@pytest.mark.parametrize(
    "body",
    [
        {"kind": "slovoboy", "opponent": "nobody"},
        {"kind": "slovoboy", "opponent": "pupil", "level": 2},
        {"kind": "bulls-duel", "opponent": "pupil"},
        {"kind": "bulls", "opponent": "pupil"},
        {"kind": "bulls", "daily": True, "day": "2020-01-01"},
    ],
)
def test_terms_that_do_not_go_together_are_refused(caller, body):
    assert caller.post("/games", body).status_code == 400


def test_a_win_leads_to_the_next_opponent_up(client, vasya):
    client.force_login(vasya)
    march(begin("slovoboy", vasya, 4).id, vasya)
    assert 'name="opponent" value="librarian"' in client.get("/").text
    march(begin("slovoboy", vasya, SLOVOBOY[-2]).id, vasya)
    assert 'name="level" value="5"' in client.get("/").text
    assert [row.value for row in measures.by_level_beaten([vasya.pk])] == [4]


def test_the_three_steps_are_about_one_word_and_the_win_counts_nowhere(caller, vasya):
    game = begin("slovoboy", vasya, 2).id
    first, second, third = (hint(caller, game, step).json() for step in (1, 2, 3))
    word = "".join(LETTERS[cell] for cell in third["move"]["cells"])
    assert first["move"] is second["move"] is None
    assert first["cells"] and set(first["cells"]) <= set(third["move"]["cells"])
    assert str(len(word)) in second["text"] and word[0].upper() in second["text"]
    assert word not in first["text"] + second["text"]
    snapshot = caller.get(f"/games/{game}").json()
    assert (snapshot["assisted"], snapshot["uncounted"]) == (True, "assisted")
    march(game, vasya)
    assert list(measures.by_level_beaten([vasya.pk])) == []


def test_hints_for_a_secret_and_the_game_counts_as_15(caller, vasya):
    game = begin("bulls", vasya).id
    Game.objects.update(setup={"secret": SECRET})
    actions.move(game, vasya, 0, {"word": "ручка"})
    caller.put(f"/games/{game}/notebook", {"letters": {"а": "present", "е": "present"}})
    first, second, third = (hint(caller, game, step).json() for step in (1, 2, 3))
    assert first["fit"] >= 1 and [mark["letter"] for mark in first["wrong_marks"]] == ["а"]
    assert second["text"].endswith("К.") and second["move"] is None
    if not actions.move(game, vasya, 1, third["move"]).is_over:
        actions.move(game, vasya, 2, {"word": SECRET})
    assert [row.value for row in measures.newly_guessing(type(vasya).objects.all())] == [15]


def test_no_hint_is_given_where_it_would_be_unfair(caller, vasya, petya):
    ended = known("bulls", vasya)
    actions.resign(ended, vasya)
    for game, code in [
        (known("slovoboy", vasya, petya), "forbidden"),
        (known("bulls", vasya, binding=True), "forbidden"),
        (known("bulls", vasya, setter=petya), "forbidden"),
        (known("bulls", petya), "forbidden"),
        (caller.post("/games", {"kind": "bulls", "daily": True}).json()["id"], "forbidden"),
        (known("slovoboy", 1, vasya), "not_your_turn"),
        (ended, "game_over"),
    ]:
        assert hint(caller, game, 1).json()["error"]["code"] == code
    assert not Game.objects.filter(assisted=True).exists()


def test_a_review_answers_each_mistake_and_judges_another_word(vasya, petya):
    game = march(begin("slovoboy", vasya, petya).id, vasya, petya)
    reviews.request(load(game), 0)
    reviews.work_out(game)
    judged = Review.objects.get().result["moves"][7]
    assert judged["verdict"] and judged["answer"]["wins"]
    turn = f"/games/{game}/turns/7"
    same = Caller().post(f"{turn}/tries", {"move": cells("уж")}).json()
    assert (same["verdict"], same["answer"]) == (judged["verdict"], judged["answer"])
    best = Caller().get(f"{turn}/best").json()["items"][0]
    tried = Caller().post(f"{turn}/tries", {"move": {"cells": best["cells"]}}).json()
    assert tried["verdict"] is None and not tried["answer"]["wins"]
    assert Caller().post(f"{turn}/tries", {"move": cells("сын")}).status_code == 422
    assert Caller().get(f"/games/{game}/turns/9/best").status_code == 400


def test_another_guess_is_judged_once_the_secret_may_be_known(caller, vasya):
    game = known("bulls", vasya, sealed=True, binding=True)
    actions.move(game, vasya, 0, {"word": "ручка"})
    calls = [
        lambda: caller.post(f"/games/{game}/turns/0/tries", {"move": {"word": "почта"}}),
        lambda: caller.get(f"/games/{game}/turns/0/best"),
        lambda: caller.post("/games", {"kind": "bulls", "from": {"game": game, "ply": 0}}),
    ]
    assert [call().status_code for call in calls] == [409] * 3
    actions.resign(game, vasya)
    assert [call().status_code for call in calls] == [409] * 3
    Game.objects.update(sealed=False)
    tried, best, _played_on = (call().json() for call in calls)
    assert (tried["bulls"], tried["cows"]) == (1, 0)
    assert best["items"][0]["expected"] <= tried["expected"]


def test_playing_on_keeps_the_turns_before_and_is_assisted(caller, vasya, petya):
    old = known("slovoboy", petya, vasya)
    actions.move(old, petya, 0, KOT)
    actions.move(old, vasya, 1, {"pass": True})
    actions.resign(old, vasya)
    body = {"kind": "slovoboy", "level": 2, "from": {"game": old, "ply": 1}}
    game = caller.post("/games", body).json()
    assert (game["ply"], game["seat"], game["turn"], game["assisted"]) == (1, 1, 1, True)
    assert [move["word"] for move in game["view"]["moves"]] == ["кот"]
    Game.objects.filter(pk=old).update(members_only=True)
    stranger = type(vasya).objects.create_user("Коля")
    assert Caller(stranger).post("/games", body).status_code == 404


def test_a_past_days_word_is_practice_outside_the_streak(caller, vasya):
    today = days.today()
    DailyWord.objects.create(day=today, secret=SECRET, cycle=1)
    body = {"kind": "bulls", "day": today.isoformat()}
    assert caller.post("/games", body).status_code == 404
    with later(seconds=timedelta(days=2).total_seconds()):
        game = caller.post("/games", body).json()
        assert actions.move(game["id"], vasya, 0, {"word": SECRET}).is_over
        [listed] = caller.get("/daily/past").json()["items"]
        assert (listed["state"], listed["game"]) == ("solved", game["id"])
        assert daily.streak(vasya.pk).best == 0
    assert not Game.objects.get().ranked


@pytest.mark.parametrize("name", ["nouns", "guesses", "common"])
def test_a_list_is_sent_whole_and_not_again_while_it_stands(lists, name):
    sent = Caller().get(f"/lists/{name}")
    common = [word for word in lists.nouns[:12000] if word not in lists.rude]
    assert sent.text.split() == (common if name == "common" else list(getattr(lists, name)))
    assert Caller(**{"If-None-Match": sent["ETag"]}).get(f"/lists/{name}").status_code == 304
    assert Caller().get("/lists/secrets").status_code == 404


def beaten(caller):
    return [each["id"] for each in caller.get("/opponents").json()["items"] if each["beaten"]]


def test_a_win_played_on_from_anothers_game_beats_nobody_and_moves_no_ladder(caller, vasya, petya):
    march(begin("slovoboy", vasya, 1).id, vasya)
    origin = {"game": march(begin("slovoboy", petya, 5).id, petya), "ply": 8}
    for level in (5, 1):
        game = caller.post("/games", {"kind": "slovoboy", "level": level, "from": origin}).json()
        assert ladder.next_for(vasya) == SLOVOBOY[1]
        assert actions.move(game["id"], vasya, 8, cells("сок")).game.winner == 0
        assert (beaten(caller), ladder.next_for(vasya)) == ([SLOVOBOY[0].id], SLOVOBOY[1])
    assert game["played_on"]


def test_reaching_too_high_without_a_win_leads_back_to_the_step_above_the_best(vasya):
    march(begin("slovoboy", vasya, 1).id, vasya)
    game = begin("slovoboy", vasya, SLOVOBOY[9]).id
    assert ladder.next_for(vasya) == SLOVOBOY[1]
    actions.resign(game, vasya)
    assert ladder.next_for(vasya) == SLOVOBOY[1]
    march(begin("slovoboy", vasya, SLOVOBOY[9]).id, vasya)
    begin("slovoboy", vasya, SLOVOBOY[3])
    assert ladder.next_for(vasya) == SLOVOBOY[3]


def test_a_win_with_a_hint_leaves_that_opponent_to_be_beaten(caller, vasya):
    game = begin("slovoboy", vasya, SLOVOBOY[1]).id
    hint(caller, game, 1)
    march(game, vasya)
    assert (beaten(caller), ladder.next_for(vasya)) == ([], SLOVOBOY[1])
    assert not caller.get(f"/games/{game}").json()["played_on"]


def test_playing_on_begins_with_the_word_tried_or_does_not_begin(caller, vasya):
    old = march(begin("slovoboy", vasya, 1).id, vasya)

    def play_on(ply, word, **more):
        origin = {"game": old, "ply": ply, "move": cells(word)}
        return caller.post("/games", {"kind": "slovoboy", "level": 1, "from": origin, **more})

    assert [play_on(2, "кот").status_code, play_on(2, "ток", seat=1).status_code] == [422, 409]
    assert Game.objects.count() == 1
    assert [move["word"] for move in play_on(2, "ток").json()["view"]["moves"]][1:] == [
        "сын",
        "ток",
    ]
    assert play_on(8, "сок").json()["outcome"] == {"winner": 0, "reason": "base"}
