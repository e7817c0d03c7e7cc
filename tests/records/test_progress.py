from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play import actions
from games.play.kinds.opponents import SLOVOBOY
from games.play.models import Game
from games.records import progress
from tests.play.test_learning import march
from tests.support.games import Caller, begin, cells
from tests.support.played import miss, solve

PATH = "/players/Вася/progress"


def win(user, opponent=SLOVOBOY[0], **terms):
    return march(begin("slovoboy", user, opponent, **terms).id, user)


def test_games_against_the_computer_fill_the_profile(client, vasya):
    win(vasya)
    win(vasya, SLOVOBOY[1])
    lost = begin("slovoboy", vasya, SLOVOBOY[2]).id
    actions.move(lost, vasya, 0, cells("кот"))
    actions.computer_move(lost, 1, 1, cells("сын"))
    actions.resign(lost, vasya)
    solve(begin("bulls", vasya), 3)
    actions.resign(miss(begin("bulls", vasya)).id, vasya)

    found = Caller().get(PATH).json()
    assert found["beaten"] == [each.id for each in SLOVOBOY[:2]]
    first, second, third = (step["value"] for step in found["skill"])
    assert SLOVOBOY[0].rating < first < second > third
    assert [step["value"] for step in found["guesses"]] == [3, 9]
    assert found["best_words"][0] == {"word": "кот", "cells": 3, "game": lost}
    page = client.get("/players/Вася").text
    assert f"Beaten: 2 of {len(SLOVOBOY)}" in page and "кот" in page
    assert "1500?" not in page


def test_practice_is_in_no_figure(client, vasya):
    win(vasya, assisted=True)
    solve(begin("bulls", vasya, assisted=True), 2)
    found = Caller(vasya).get("/me/progress").json()
    assert [found[name] for name in ("beaten", "skill", "guesses", "best_words")] == [[]] * 4
    page = client.get("/players/Вася").context
    assert (page["solo"].score.games, page["rated"][0]["score"].games) == (0, 0)


def test_a_private_game_counts_but_keeps_its_words_and_a_pupil_shows_nothing(client, vasya):
    game = win(vasya, public=False)
    strangers = Caller().get(PATH).json()
    assert (len(strangers["beaten"]), strangers["best_words"]) == (1, [])
    assert game not in client.get("/players/Вася").text
    type(vasya).objects.update(is_pupil=True)
    assert Caller().get(PATH).status_code == 404
    assert Caller(vasya).get("/me/progress").json()["best_words"][0]["game"] == game


def test_only_the_latest_games_are_read(vasya, monkeypatch):
    monkeypatch.setattr(progress, "GRAPHED_GAMES", 2)
    monkeypatch.setattr(progress, "SEARCHED_GAMES", 2)
    queries = []
    for _ in range(4):
        win(vasya)
        with CaptureQueriesContext(connection) as captured:
            found = progress.progress_of(vasya, None)
        queries.append(len(captured))
    assert len(set(queries)) == 1 and len(found.skill) == 2
    assert {each.game for each in found.best_words} == {Game.objects.latest("started_at").id}


def test_an_empty_profile_offers_its_owner_something_to_do(client, vasya):
    assert "What to play next" not in client.get("/players/Вася").text
    client.force_login(vasya)
    page = client.get("/players/Вася").text
    assert all(text in page for text in (str(SLOVOBOY[0].name), "Solve a puzzle"))
