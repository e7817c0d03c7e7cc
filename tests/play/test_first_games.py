"""What the pages add to the terms of a game against the computer."""

import pytest

from games.play import actions
from games.play.models import Game
from games.play.storage import stock
from tests.support.games import Caller, known

pytestmark = pytest.mark.django_db


def test_a_player_moves_first_until_they_have_played_the_computer(client, monkeypatch):
    monkeypatch.setattr(stock.rng, "randrange", lambda *_bounds: 1)

    def own_seat():
        url = client.post("/play", {"kind": "bulls-duel", "level": 1}).url
        return Game.objects.get(pk=url.rpartition("/")[2]).seats.get(level=None)

    untouched, played = own_seat(), own_seat()
    assert (untouched.number, played.number) == (0, 0)
    actions.move(played.game_id, played.user, 0, {"word": "бухты"})
    assert own_seat().number == 1


def test_the_lesson_leads_to_a_game_with_the_chosen_clock(client):
    no_clock = 'name="turn_seconds" value="0"'
    assert no_clock not in client.get("/slovoboy/lesson").text
    client.post("/preferences", {"clock": "off"})
    assert no_clock in client.get("/slovoboy/lesson").text


@pytest.mark.parametrize(
    ("had", "asked", "has"), [(90, {}, 90), (0, {}, 0), (90, {"clock": False}, 0)]
)
def test_a_rematch_with_the_computer_can_drop_the_clock(vasya, had, asked, has):
    game = known("bulls-duel", vasya, 1, turn_seconds=had)
    actions.resign(game, vasya)
    again = Caller(vasya).post(f"/games/{game}/rematch", asked).json()["game"]
    assert Game.objects.get(pk=again).turn_seconds == has


def test_a_rematch_between_people_keeps_its_clock(vasya, petya):
    game = known("bulls-duel", vasya, petya)
    actions.resign(game, vasya)
    for user in (vasya, petya):
        again = Caller(user).post(f"/games/{game}/rematch", {"clock": False}).json()["game"]
    assert Game.objects.get(pk=again).turn_seconds == 90
