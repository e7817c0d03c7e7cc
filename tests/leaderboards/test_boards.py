import pytest
from django.core.management import call_command

from games.leaderboards import queries
from games.leaderboards.boards import BOARDS
from games.leaderboards.models import Standing
from games.play import actions
from games.ratings.models import Rating
from tests.support.games import LETTERS, begin
from tests.support.played import (
    Calendar,
    beat,
    beat_computer,
    begin_daily,
    guest_at,
    lapse,
    member,
    miss,
    solve,
)


@pytest.fixture(autouse=True)
def calendar(monkeypatch, db):
    return Calendar(monkeypatch)


def board(name):
    rows = queries.page(BOARDS[name], 1).rows
    return [(row.standing.user.name, row.standing.value) for row in rows]


def earn_rating(user, kind):
    rivals = [member(f"{user.name}-соперник{number}") for number in range(3)]
    for number in range(10):
        beat(user, rivals[number % 3], kind, rated=True)


@pytest.mark.parametrize("kind", ["slovoboy", "bulls-duel"])
def test_a_rating_takes_ten_games_against_three_people(kind, vasya, petya):
    needs = BOARDS[kind].needs
    assert needs(vasya) == ["Play 10 more rated games.", "Meet 3 new opponents in rated games."]
    for _ in range(8):
        beat(vasya, petya, kind, rated=True)
    masha = member("Маша")
    beat(vasya, masha, kind, rated=True)
    beat(vasya, member("Оля"), kind)
    assert needs(vasya) == ["Play 1 more rated game.", "Meet 1 new opponent in a rated game."]
    beat(vasya, masha, kind, rated=True)
    assert board(kind) == []
    beat(vasya, member("Даша"), kind, rated=True)
    assert board(kind) == [("Вася", Rating.objects.get(user=vasya).rating)]
    assert Standing.objects.count() == 1


def test_a_rating_lapses_after_ninety_days_until_the_next_game(vasya, petya, calendar):
    earn_rating(vasya, "bulls-duel")
    calendar.skip(days=89, hours=23)
    assert len(board("bulls-duel")) == 1
    calendar.skip(hours=1)
    assert board("bulls-duel") == []
    assert "over 90 days ago" in BOARDS["bulls-duel"].needs(vasya)[0]
    beat(petya, vasya, rated=True)
    assert len(board("bulls-duel")) == 1


def test_the_mean_is_of_the_last_twenty_games_once_there_are_ten(vasya, petya):
    for _ in range(9):
        solve(begin("bulls", vasya), 3)
    assert (board("bulls"), BOARDS["bulls"].needs(vasya)) == ([], ["Finish 1 more ordinary game."])
    solve(begin("bulls", vasya), 3)
    for _ in range(10):
        solve(begin("bulls", petya), 2)
    assert board("bulls") == [("Петя", 2), ("Вася", 3)]
    for _ in range(15):
        solve(begin("bulls", vasya))
    assert board("bulls") == [("Вася", (5 * 3 + 15) / 20), ("Петя", 2)]


def test_a_game_given_up_or_left_counts_fifteen_unless_it_had_no_guess(vasya, calendar):
    left, untouched = miss(begin("bulls", vasya)), begin("bulls", vasya)
    for _ in range(20):
        solve(begin("bulls", vasya))
    actions.resign(untouched.id, vasya)
    assert board("bulls") == [("Вася", 1)]
    actions.resign(miss(begin("bulls", vasya)).id, vasya)
    calendar.skip(hours=24, seconds=1)
    lapse(left)
    assert board("bulls") == [("Вася", (18 + 2 * 15) / 20)]


def test_a_days_word_and_a_friends_are_not_ordinary_games(vasya, petya):
    solve(begin_daily(vasya))
    solve(begin("bulls", vasya, setter=petya, setup={"secret": "кучер"}))
    assert BOARDS["bulls"].needs(vasya) == ["Finish 10 more ordinary games."]


def test_a_streak_lives_until_a_day_is_missed_or_lost(vasya, petya, calendar):
    for players in ([vasya], [vasya, petya]):
        for player in players:
            solve(begin_daily(player))
        calendar.skip(days=1)
    assert board("streaks") == [("Вася", 2), ("Петя", 1)]
    actions.resign(begin_daily(vasya).id, vasya)
    assert board("streaks") == [("Петя", 1)]
    assert "tomorrow" in BOARDS["streaks"].needs(vasya)[0]
    calendar.skip(hours=12)
    assert board("streaks") == []


def test_a_streak_outlives_midnight_in_a_running_game(vasya, calendar):
    solve(begin_daily(vasya))
    calendar.skip(days=1, hours=11, minutes=55)
    game = begin_daily(vasya)
    calendar.skip(minutes=30)
    assert board("streaks") == [("Вася", 1)]
    solve(game)
    assert board("streaks") == [("Вася", 2)]


def test_the_highest_level_comes_first_and_then_the_fewest_turns(vasya, petya):
    beat_computer(member("Маша"), 2)
    beat_computer(vasya, 3, dawdle=True)
    beat_computer(vasya, 1)
    beat_computer(petya, 3)
    assert board("computer") == [("Петя", 3), ("Вася", 3), ("Маша", 2)]
    assert Standing.objects.get(user=vasya).count == 6


def test_only_a_members_win_on_standard_terms_counts(vasya, petya, client):
    beat_computer(vasya, 5, setup={"letters": LETTERS})
    beat_computer(vasya, 5, turn_seconds=600)
    beat_computer(guest_at(client), 5)
    beat(vasya, petya, "slovoboy", rated=True)
    beat_computer(vasya, 1)
    assert board("computer") == [("Вася", 1)]


def test_recomputing_restores_ratings_and_boards(vasya, capsys):
    earn_rating(vasya, "bulls-duel")
    beat_computer(vasya, 2)
    solve(begin_daily(vasya))
    before = {name: board(name) for name in BOARDS}
    Rating.objects.update(rating=1)
    Standing.objects.all().delete()
    call_command("recompute_ratings")
    assert {name: board(name) for name in BOARDS} == before
    assert capsys.readouterr().out == "Rated games: 10\nRows on the leaderboards: 3\n"
