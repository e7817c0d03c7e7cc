import re

import pytest

from games.play import actions
from games.play.models import Game


def start(client, **form):
    return Game.objects.get(pk=client.post("/play", form).url.rpartition("/")[2])


def running_links(client):
    return re.findall(r'class="item" href="/games/(\w+)"', client.get("/").text)


def quick_level(client):
    return re.search(r'name="level" value="(\d)"', client.get("/").text)[1]


@pytest.fixture
def member(client, vasya):
    client.force_login(vasya)
    return client


def test_a_stranger_is_offered_both_games_and_their_lessons(client, db, django_user_model):
    page = client.get("/")

    for offer in ('value="slovoboy"', 'value="bulls"', "/slovoboy/lesson", "/bulls/lesson"):
        assert offer in page.text
    assert "no-store" in page["Cache-Control"]
    assert not django_user_model.objects.exists()


def test_running_games_are_listed_with_own_turns_first(member):
    waiting = start(member, kind="bulls-duel", level=1, seat=1)
    mine = start(member, kind="bulls")

    assert running_links(member) == [mine.id, waiting.id]
    assert member.get("/").text.count("Your turn") == 1


def test_no_running_game_is_left_off_a_long_list(member):
    games = {start(member, kind="bulls").id for _ in range(5)}

    assert set(running_links(member)) == games
    assert "2 more" in member.get("/").text


def test_a_finished_game_swaps_the_lesson_for_an_offer_to_sign_up(client, db):
    game = start(client, kind="bulls")
    actions.resign(game.id, game.seats.get().user)

    page = client.get("/").text
    assert running_links(client) == []
    assert "/bulls/lesson" not in page
    assert "You are playing as a guest." in page


def test_one_tap_plays_at_the_players_own_last_level(member, petya):
    assert quick_level(member) == "1"
    start(member, kind="slovoboy", level=4, seat=0)
    start(member, kind="slovoboy", level=3, seat=0)
    start(member, kind="bulls-duel", level=5, seat=0)
    assert quick_level(member) == "3"

    member.force_login(petya)
    assert quick_level(member) == "1"


def test_the_word_of_the_day_shows_its_state_and_streak(member, vasya):
    assert "Find it" in member.get("/").text
    game = start(member, kind="bulls", daily="on")
    assert "Continue" in member.get("/").text

    actions.move(game.id, vasya, 0, {"word": game.setup["secret"]})

    page = member.get("/").text
    assert "Solved!" in page
    assert "1</b>streak" in page
    assert game.setup["secret"] not in re.findall(r"\w+", page)


def test_a_lost_word_of_the_day_links_to_its_game(member, vasya):
    game = start(member, kind="bulls", daily="on")
    actions.resign(game.id, vasya)

    page = member.get("/").text
    assert "Not this time." in page
    assert f"/games/{game.id}" in page
