"""Clocks that wait for their players, and offers that go with their authors."""

import pytest

from games.play import actions, clock, tasks
from games.play.live import waiting
from games.play.models import game_topic, offer_topic
from tests.support.games import KOT, PASS, REKA, Caller, begin, known, seen_at

pytestmark = pytest.mark.django_db


@pytest.fixture
def seen(time):
    def after(game, seconds=0, *fields):
        time(seconds)
        tasks.sweep()
        snapshot = Caller().get(f"/games/{game}").json()
        return tuple(snapshot[field] for field in fields) if fields else snapshot["ms_left"]

    return after


@pytest.fixture
def game(vasya, petya, time):
    return known("slovoboy", vasya, petya, wait=True)


def test_no_clock_runs_until_both_have_opened_the_game(game, vasya, petya, seen):
    waiting.arrive(game, petya.pk)
    assert seen(game, 3600, "waiting_for", "ms_left", "outcome") == ([0], None, None)
    waiting.arrive(game, vasya.pk)
    assert seen(game, 10, "waiting_for", "ms_left") == ([], 80_000)


def test_a_move_counts_as_opening(game, vasya, petya, seen):
    actions.move(game, vasya, 0, KOT)
    assert seen(game, 600, "waiting_for", "ms_left") == ([1], None)
    actions.move(game, petya, 1, REKA)
    assert seen(game) == 90_000


def test_a_waiting_game_is_aborted_after_a_day(game, vasya, seen):
    seen(game, 80_000)
    actions.move(game, vasya, 0, KOT)
    assert seen(game, 6399, "outcome") == (None,)
    assert seen(game, 2, "outcome", "reviewable") == ({"winner": None, "reason": "aborted"}, False)


def test_either_may_call_it_off_even_once_the_secret_is_found(vasya, petya, seen):
    game = known("bulls-duel", vasya, petya, wait=True, rated=True)
    actions.move(game, vasya, 0, {"word": "кучер"})
    actions.resign(game, petya)
    assert seen(game, 0, "outcome") == ({"winner": None, "reason": "aborted"},)


def test_a_slow_game_waits_for_nobody(vasya, petya, seen):
    game = known("slovoboy", vasya, petya, wait=True, turn_seconds=3600)
    assert seen(game, 0, "waiting_for", "ms_left", "slow") == ([], 3_600_000, True)


@pytest.fixture
def begun(vasya, time):
    """Against the computer, in view, with the player's second turn just begun."""
    game = known("slovoboy", vasya, 1, wait=True)
    waiting.arrive(game, vasya.pk)
    actions.move(game, vasya, 0, KOT)
    actions.computer_move(game, 1, 1, REKA)
    return game


def test_against_the_computer_the_first_turn_has_no_clock(vasya, seen, time):
    game = known("slovoboy", 1, vasya, wait=True)
    actions.computer_move(game, 0, 0, KOT)
    waiting.arrive(game, vasya.pk)
    assert seen(game, 0, "paused", "ms_left") == (True, None)
    assert seen(game, 600, "ply", "outcome") == (1, None)


def test_the_clock_runs_only_while_the_game_is_in_view(begun, vasya, seen):
    assert seen(begun, 5) == 85_000
    waiting.leave(begun, vasya.pk)
    assert seen(begun, 86_400, "paused", "ms_left", "ply") == (True, None, 2)
    waiting.arrive(begun, vasya.pk)
    assert seen(begun) == 85_000
    for _ in range(18):
        seen_at(game_topic(begun), vasya)
        seen(begun, 5)
    assert seen(begun, 0, "view")[0]["timeouts"] == [2]


def test_a_socket_that_vanishes_stops_the_clock_from_when_it_was_last_seen(begun, vasya, seen):
    seen(begun, 4)
    seen_at(game_topic(begun), vasya)
    assert seen(begun, 200, "paused", "ply") == (True, 2)
    waiting.arrive(begun, vasya.pk)
    assert seen(begun) == 86_000


def test_a_game_left_for_seven_days_is_resigned(begun, vasya, seen):
    waiting.leave(begun, vasya.pk)
    assert seen(begun, 7 * 86_400 - 1, "outcome") == (None,)
    assert seen(begun, 2, "outcome") == ({"winner": 1, "reason": "resign"},)


@pytest.mark.parametrize(
    ("terms", "uncounted"),
    [({"wait": True}, ""), ({"turn_seconds": 0}, ""), ({"turn_seconds": 30}, "terms")],
)
def test_a_waiting_clock_or_none_counts_on_the_leaderboard(vasya, terms, uncounted):
    game = begin("slovoboy", vasya, 1, **terms)
    assert (game.ranked, game.uncounted) == (not uncounted, uncounted)


@pytest.fixture
def over(vasya, petya, time):
    return actions.resign(known("slovoboy", vasya, petya), vasya).game.id


def test_a_rematch_offer_can_be_withdrawn(over, vasya, petya):
    path = f"/games/{over}/rematch"
    Caller(vasya).post(path)
    assert Caller(vasya).delete(path).json() == {"game": None}
    assert Caller(petya).post(path).json() == {"game": None}
    again = Caller(vasya).post(path).json()
    assert again["game"]
    assert Caller(petya).delete(path).json() == again


@pytest.mark.parametrize(("body", "offers"), [({"wait": True}, []), ("", [0])])
def test_an_offer_made_with_wait_goes_with_its_author(over, vasya, seen, body, offers):
    Caller(vasya).post(f"/games/{over}/rematch", body)
    for _ in range(3):
        seen_at(offer_topic(over), vasya)
        assert seen(over, 5, "rematch")[0]["offers"] == [0]
    assert seen(over, 5, "rematch")[0]["offers"] == offers


def test_a_rematch_offered_with_wait_waits(over, vasya, petya, seen):
    Caller(vasya).post(f"/games/{over}/rematch", {"wait": True})
    again = Caller(petya).post(f"/games/{over}/rematch").json()["game"]
    assert seen(again, 200, "waiting_for", "outcome") == ([0, 1], None)


def test_a_slow_games_rematch_waits_a_week_for_whoever_is_away(vasya, petya, seen):
    game = actions.resign(known("slovoboy", vasya, petya, turn_seconds=86_400), vasya).game.id
    Caller(vasya).post(f"/games/{game}/rematch", {"wait": True})
    assert seen(game, 6 * 86_400, "rematch")[0]["offers"] == [0]
    assert seen(game, 2 * 86_400, "rematch")[0]["offers"] == []


@pytest.mark.parametrize("down", [[clock.WEB], [clock.SWEEP], [clock.WEB, clock.SWEEP]])
def test_a_slow_turn_gains_the_minutes_that_the_site_was_down_and_no_more(
    vasya, petya, time, seen, down
):
    game = known("slovoboy", vasya, petya, turn_seconds=3 * 86_400)
    for _day in range(2):
        time(86_340)
        time(60, down=down)
        clock.beat(clock.WEB)
        clock.beat(clock.SWEEP)
    assert seen(game) == (86_400 + 120) * 1000
    assert actions.move(game, vasya, 0, PASS).ply == 1
