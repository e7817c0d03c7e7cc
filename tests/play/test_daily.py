import json
from datetime import UTC, date, datetime, timedelta

import pytest

from games.dictionary import actions as dictionary
from games.play import actions, starting, tasks
from games.play.bulls import daily
from games.play.models import DailyWord
from games.play.terms import read_terms
from tests.support.games import Caller, at, refused

# Moscow is three hours ahead.
NOON = datetime(2030, 3, 10, 9, tzinfo=UTC)
MIDNIGHT = datetime(2030, 3, 10, 21, tzinfo=UTC)
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def begin(user):
    return starting.start_alone(user, read_terms(user, "bulls"), None, daily=True)[0].game


def solve(user, game=None):
    game = game or begin(user)
    return actions.move(game.id, user, len(game.moves), {"word": game.setup["secret"]}).game


def test_everybody_has_one_attempt_at_one_word(vasya, petya):
    with at(NOON):
        first, again = (
            Caller(vasya).post("/games", {"kind": "bulls", "daily": True}) for _ in range(2)
        )
        assert (first.status_code, again.status_code) == (201, 200)
        assert first.json()["id"] == again.json()["id"]
        assert begin(petya).setup == begin(vasya).setup


def test_the_day_turns_at_midnight_in_the_sites_zone(vasya):
    with at(MIDNIGHT - MINUTE):
        assert begin(vasya).day == date(2030, 3, 10)
        assert daily.status(vasya)["ms_until_next"] == 60_000
    with at(MIDNIGHT):
        assert begin(vasya).day == date(2030, 3, 11)
        assert daily.status(None)["number"] == 2


def test_a_game_counts_for_the_day_on_which_it_began(vasya):
    with at(NOON - DAY):
        solve(vasya)
    with at(MIDNIGHT - MINUTE):
        game = begin(vasya)
    with at(MIDNIGHT + 59 * MINUTE):
        assert daily.streak(vasya.pk).current == 1
        solve(vasya, game)
        assert daily.streak(vasya.pk).current == 2
        assert daily.status(vasya)["state"] == "new"


def test_a_game_lapses_an_hour_after_its_day(vasya):
    with at(NOON):
        game = begin(vasya)
    with at(MIDNIGHT + 61 * MINUTE):
        tasks.sweep()
    game.refresh_from_db()
    assert (game.winner, game.reason) == (None, "timeout")


def test_a_missed_or_lost_day_ends_the_streak(vasya):
    for day in (0, 1, 2, 4):
        with at(NOON + day * DAY):
            solve(vasya)
    with at(NOON + 5 * DAY):
        assert daily.streak(vasya.pk) == (1, 3)
        actions.resign(begin(vasya).id, vasya)
        assert daily.streak(vasya.pk) == (0, 3)
    with at(NOON + 7 * DAY):
        assert daily.status(vasya)["streak"] == 0


def test_others_learn_no_word_until_the_day_has_lapsed(vasya, petya, client):
    with at(NOON):
        game = solve(vasya)
        solve(petya)
    secret = game.setup["secret"]
    with at(MIDNIGHT + 59 * MINUTE):
        for other in (Caller(), Caller(petya)):
            assert secret not in str(other.get(f"/games/{game.id}").json())
            assert refused(other.get(f"/games/{game.id}/review")) == (409, "not_over")
        page = client.get(game.get_absolute_url()).text
        assert secret not in page
        assert json.dumps(secret) not in page
        assert Caller(vasya).get(f"/games/{game.id}").json()["view"]["secret"] == secret
    with at(MIDNIGHT + 60 * MINUTE):
        assert Caller().get(f"/games/{game.id}").json()["view"]["secret"] == secret


def test_only_a_solver_sees_how_everybody_did(vasya, petya):
    with at(NOON):
        actions.resign(begin(petya).id, petya)
        solve(vasya)
        assert Caller(petya).get("/daily").json()["spread"] is None
        spread = Caller(vasya).get("/daily").json()["spread"]
    assert {guesses: players for guesses, players in spread.items() if players} == {
        "1": 1,
        "lost": 1,
    }


@pytest.mark.django_db
def test_no_secret_returns_until_all_have_been_used(lists):
    secrets = lists.secrets[:4]
    dictionary.decide(None, lists.secrets[4:], "secrets", False)
    drawn = [daily.setup_of(date(2030, 1, day))["secret"] for day in range(1, 13)]
    assert [sorted(drawn[start : start + 4]) for start in (0, 4, 8)] == [sorted(secrets)] * 3
    assert DailyWord.objects.count() == 12


@pytest.mark.parametrize("list_name", ["nouns", "guesses", "secrets"])
def test_a_banned_word_of_the_day_is_dealt_no_more(vasya, petya, list_name):
    with at(NOON):
        early = begin(vasya)
        dictionary.decide(None, [early.setup["secret"]], list_name, False)
        assert begin(petya).setup == daily.setup_of(early.day) != early.setup
        assert solve(vasya, early).reason == "solved"
