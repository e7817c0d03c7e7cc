import re

import pytest

from games.play import actions, rematches
from games.play.models import Game
from tests.support.games import PASS, known, seen_at
from tests.support.played import beat_computer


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
    assert "3 more" in member.get("/").text


def test_a_finished_game_brings_an_offer_to_sign_up(client, db):
    game = start(client, kind="bulls")
    actions.resign(game.id, game.seats.get().user)

    page = client.get("/").text
    assert running_links(client) == []
    assert "to keep your games and earn a rating" in page


def test_one_tap_plays_at_the_players_own_last_level(member, vasya, petya):
    assert quick_level(member) == "1"
    beat_computer(vasya, 4)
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
    assert re.search(r'1 <span class="visually-hidden">streak.*</svg>solved', page, re.DOTALL)
    assert game.setup["secret"] not in re.findall(r"\w+", page)


def test_a_lost_word_of_the_day_links_to_its_game(member, vasya):
    game = start(member, kind="bulls", daily="on")
    actions.resign(game.id, vasya)

    page = member.get("/").text
    assert "</svg>not solved" in page
    assert f"/games/{game.id}" in page


def waiting(client):
    listed = re.search(r'class="card flush running".*?</section>', client.get("/").text, re.DOTALL)
    return re.findall(r'class="badge[^>]*>([^<]*)', listed[0]) if listed else []


def test_a_slow_game_that_has_ended_waits_until_it_is_seen_and_so_does_a_rematch(
    member, vasya, petya
):
    game = known("slovoboy", vasya, petya, turn_seconds=86400)
    for ply, user in enumerate([vasya, petya]):
        actions.move(game, user, ply, PASS)
    actions.resign(game, petya)
    assert waiting(member) == ["Won"]
    seen_at(f"/games/{game}", vasya)
    assert waiting(member) == []
    rematches.offer_rematch(game, petya)
    assert waiting(member) == ["Offers a rematch"]
    rematches.withdraw(game, petya)
    assert waiting(member) == []


@pytest.mark.parametrize("who", ["stranger", "guest", "member"])
def test_the_menu_has_six_entries(client, vasya, who):
    if who == "guest":
        start(client, kind="bulls")
    elif who == "member":
        client.force_login(vasya)
    menu = re.search(r'<details class="menu">.*?</details>', client.get("/").text, re.DOTALL)[0]
    assert menu.count("<a ") == 6


def test_only_a_first_win_over_the_computer_is_called_that(member, vasya):
    first, second = (beat_computer(vasya, 1) for _each in range(2))
    pages = [member.get(game.get_absolute_url()).text for game in (first, second)]
    assert ["Your first win!" in page for page in pages] == [True, False]
    assert all("my win against the computer (First-grader)" in page for page in pages)
