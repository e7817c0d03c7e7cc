from uuid import uuid4

import pytest

from games.leaderboards import measures
from games.play.learning import ladder, reviews
from games.play.models import Game
from games.records import progress, queries
from tests.browser.players import BOARD, BYSTANDING, MARCH, cells
from tests.support.games import Caller

pytestmark = pytest.mark.django_db

MOVES = [
    cells(word) for pair in zip(MARCH, [*BYSTANDING, ""], strict=True) for word in pair if word
]
WON = {"kind": "slovoboy", "setup": {"letters": BOARD}, "moves": MOVES, "level": 4}
FOUND = {
    "kind": "bulls",
    "setup": {"secret": "молоко"},
    "moves": [{"word": "ыыыыыы"}, {"word": "Молоко"}],
}


def put(user, body, uuid=None):
    return Caller(user).put(f"/local-games/{uuid or uuid4()}", body)


@pytest.mark.parametrize("body", [WON, FOUND, WON | {"level": None}])
def test_a_game_is_taken_in_once_and_can_be_read_and_reviewed(client, vasya, petya, body):
    uuid = uuid4()
    first, again = put(vasya, body, uuid), put(vasya, body, uuid)
    game = first.json()

    assert (first.status_code, again.status_code, again.json()) == (201, 200, game)
    assert (game["source"], game["outcome"]["winner"], game["rated"]) == ("local", 0, False)
    assert put(petya, body, uuid).status_code == 403
    assert not Game.objects.get().public
    assert Caller(vasya).post(f"/games/{game['id']}/rematch", {}).status_code == 403
    assert Caller(vasya).get(f"/games/{game['id']}/review").status_code == 202
    reviews.work_out(game["id"])
    assert len(Caller(vasya).get(f"/games/{game['id']}/review").json()["moves"]) == game["ply"]
    assert game["id"] not in client.get(f"/players/{vasya.name}").text
    client.force_login(vasya)
    assert client.get(f"/games/{game['id']}").status_code == 200
    assert game["id"] in client.get(f"/players/{vasya.name}").text


def test_the_second_player_at_a_device_is_a_guest(vasya):
    players = put(vasya, WON | {"level": None}).json()["players"]
    assert players == [{"name": vasya.name, "level": None}, {"name": "Гость", "level": None}]


def test_it_counts_on_no_leaderboard_ladder_or_profile(vasya):
    assert [put(vasya, body).status_code for body in (WON, FOUND)] == [201, 201]

    assert not Game.objects.filter(ranked=True).exists()
    assert list(measures.by_level_beaten([vasya.pk])) == []
    assert (ladder.beaten_by(vasya), ladder.next_for(vasya).level) == (set(), 1)
    assert progress.progress_of(vasya, vasya) == ([], [], [], [])
    assert not queries.tallies(vasya)


def test_a_game_that_was_given_up_is_finished(vasya):
    game = put(vasya, WON | {"moves": MOVES[:4], "resigned": 0}).json()
    assert game["outcome"] == {"winner": 1, "reason": "resign"}


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (WON | {"moves": MOVES[:-1]}, 422, "wrong_ending"),
        (WON | {"moves": [*MOVES, {"pass": True}]}, 422, "wrong_ending"),
        (WON | {"resigned": 1}, 422, "wrong_ending"),
        (WON | {"moves": MOVES[1:]}, 422, "locked_cell"),
        (WON | {"moves": [{"timeout": True}]}, 400, "bad_request"),
        (WON | {"setup": {"letters": "кот"}}, 400, "bad_request"),
        (WON | {"setup": {"secret": "кучер"}}, 400, "bad_request"),
        (WON | {"mark": "somebody-else"}, 401, "unauthenticated"),
        (FOUND | {"moves": [{"word": "milkos"}]}, 422, "wrong_alphabet"),
        (FOUND | {"setup": {"secret": "кот"}}, 422, "wrong_length"),
        (FOUND | {"kind": "bulls-duel"}, 400, "bad_request"),
        (FOUND | {"level": 1}, 400, "bad_request"),
        (FOUND | {"moves": [], "resigned": 1}, 400, "bad_request"),
    ],
)
def test_what_breaks_the_rules_is_refused_and_stores_nothing(vasya, body, status, code):
    answer = put(vasya, body)
    assert (answer.status_code, answer.json()["error"]["code"]) == (status, code)
    assert not Game.objects.exists()
