"""After a long stop each thing has as long to go as it had, and then ends as usual."""

from datetime import time as hour
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from accounts.visitors import create_guest
from games.account_management.tasks import clean_up
from games.leaderboards import queries as boards
from games.leaderboards.boards import BOARDS, STREAKS
from games.lobby import actions as lobby
from games.lobby import tasks as lobby_tasks
from games.lobby.models import Challenge
from games.notifications import tasks as sending
from games.notifications.models import Notification, Reminder
from games.notifications.sending.common import is_still_news
from games.play import actions, clock, rematches, starting, tasks
from games.play.bulls import daily
from games.play.kinds import KINDS
from games.play.live import waiting
from games.play.storage.match import load
from games.play.terms import Terms, read_terms
from games.social import actions as social
from games.social.models import FriendRequest
from games.tournaments import tasks as tournaments
from games.tournaments.models import Tournament, WeeklyArena
from tests.downtime.conftest import ALL, DAY, NOON
from tests.support.games import KOT, REKA, begin, known
from tests.support.played import beat, begin_daily, member, miss, solve
from tests.tournaments.conftest import Held

SUMMER = 100 * DAY


def work():
    lobby_tasks.reveal_words()
    for task in (tasks.sweep, tournaments.attend, tournaments.schedule_weekly, sending.remind):
        task()
    clean_up()


@pytest.fixture
def lasts(time, off):
    """Asserts that it is there for so many seconds of the site's work, around a long stop."""

    def check(seconds, is_there):
        time(seconds / 2)
        work()
        off(4 * SUMMER)
        work()
        time(seconds / 2 - 30)
        work()
        assert is_there()
        time(60)
        work()
        assert not is_there()

    return check


def runs(game):
    return lambda: not load(game).is_over


def test_a_game_with_no_clock(vasya, petya, lasts):
    lasts(7 * DAY, runs(known("slovoboy", vasya, petya, turn_seconds=0)))


@pytest.mark.parametrize(("guesses", "days"), [(0, 7), (1, 1)])
def test_a_ranked_solo_game(vasya, lasts, guesses, days):
    game = starting.start_alone(vasya, read_terms(vasya, "bulls"), None)[0].game
    lasts(days * DAY, runs(miss(game, guesses).id))


def test_a_game_that_waits_and_has_one_player_come(vasya, petya, time, off, lasts):
    game = known("slovoboy", vasya, petya, wait=True)
    time(DAY / 2)
    off(SUMMER)
    waiting.arrive(game, vasya.pk)
    lasts(DAY / 2, runs(game))


@pytest.mark.parametrize("was_paused", [True, False])
def test_a_game_against_the_computer(vasya, time, off, lasts, was_paused):
    game = known("slovoboy", vasya, 1, wait=True)
    waiting.arrive(game, vasya.pk)
    actions.move(game, vasya, 0, KOT)
    actions.computer_move(game, 1, 1, REKA)
    if was_paused:
        waiting.leave(game, vasya.pk)
    off(SUMMER)
    time(1)
    work()
    assert load(game).is_paused
    lasts(7 * DAY, runs(game))


def test_the_computers_turn_falls_due_at_once(vasya, off):
    game = known("slovoboy", 1, vasya)
    off(6)
    assert load(game).game.due_at == timezone.now()


def test_the_offer_of_a_slow_rematch(vasya, petya, lasts):
    game = actions.resign(known("slovoboy", vasya, petya, turn_seconds=DAY), vasya).game.id
    rematches.offer_rematch(game, vasya)
    lasts(7 * DAY, lambda: load(game).game.rematch_offers)


def test_the_reminder_of_a_turn(vasya, petya, lasts):
    known("slovoboy", vasya, petya, turn_seconds=10 * 3600)
    lasts(8 * 3600, lambda: not Notification.objects.filter(kind="turn_ending").exists())


def test_a_word_for_many_and_then_its_results(vasya, lasts):
    lobby.challenge(vasya, Terms(KINDS["bulls"], 0, setup={"secret": "кучер"}), many=True)
    lasts(7 * DAY, lambda: Challenge.objects.open().exists())
    lasts(30 * DAY - 30, Challenge.objects.exists)


def test_a_notification_as_news_to_send_and_then_in_the_bell(vasya, petya, lasts):
    social.befriend(vasya, petya)
    lasts(3 * DAY, lambda: is_still_news(Notification.objects.get()))
    lasts(57 * DAY - 30, Notification.objects.exists)


def test_a_game_with_no_clock_waits_while_only_the_workers_run(vasya, petya, time):
    game = known("slovoboy", vasya, petya, turn_seconds=0)
    time(7 * DAY - 60)
    time(120, down=[clock.WEB])
    tasks.sweep()
    clock.beat(clock.WEB)
    assert load(game).game.due_at == timezone.now() + timedelta(seconds=60)


def test_a_session(vasya, client, lasts):
    client.force_login(vasya)
    lasts(365 * DAY, Session.objects.exists)


def test_an_answered_request_for_friendship(vasya, petya, lasts):
    social.befriend(vasya, petya)
    social.part(petya, vasya)
    lasts(7 * DAY, FriendRequest.objects.exists)


@pytest.mark.parametrize(("has_played", "days"), [(False, 90), (True, 365)])
def test_a_guest(lasts, has_played, days):
    guest = User.objects.filter(pk=create_guest("").pk)
    guest.update(date_joined=NOON)
    if has_played:
        solve(begin("bulls", guest.get()))
    lasts(days * DAY, guest.exists)


@pytest.mark.parametrize("is_rebuilt", [False, True])
def test_a_place_by_rating(vasya, lasts, is_rebuilt):
    board = BOARDS["bulls-duel"]
    for rival in [member(name) for name in ("Аня", "Боря", "Вера", "Гоша", "Даша")] * 2:
        beat(vasya, rival, rated=True)

    def has_place():
        if is_rebuilt:
            call_command("recompute_ratings")
        is_listed = bool(boards.row_of(board, vasya))
        assert is_listed == (not board.needs(vasya))
        assert is_listed == bool(boards.newcomers(board, boards.page(board, 1), 1))
        return is_listed

    lasts(90 * DAY, has_place)


def streaks(user):
    """On the home page, on the profile, on the leaderboard, and on it when worked out anew."""
    found = [daily.status(user)["streak"], daily.streak(user.pk).current]
    for _time in range(2):
        row = boards.row_of(STREAKS, user)
        found.append(row.standing.value if row else 0)
        call_command("recompute_ratings")
    return set(found)


def test_days_on_which_the_site_never_ran_break_no_streak(vasya, petya, time, off):
    for user in (vasya, petya):
        solve(begin_daily(user))
    time(DAY)
    solve(begin_daily(vasya))
    off(SUMMER)
    assert (streaks(vasya), streaks(petya)) == ({2}, {0})
    solve(begin_daily(vasya))
    off(3 * DAY)
    assert streaks(vasya) == {3}
    off(3 * DAY)  # Only a moment after it came back.
    time(DAY)
    assert (streaks(vasya), daily.streak(vasya.pk).best) == ({0}, 3)


def test_a_day_on_which_it_ran_for_an_hour_counts(vasya, time, off):
    solve(begin_daily(vasya))
    off(2 * DAY)
    time(3600)
    off(2 * DAY)
    assert streaks(vasya) == {0}


def test_an_attempt_at_the_days_word_goes_by_the_calendar(vasya, off):
    game = begin_daily(vasya)
    off(DAY)
    work()
    assert load(game.id).game.reason == "timeout"


def test_a_marathon(vasya, petya, time, lasts):
    held = Held(vasya, format="marathon", kind="bulls", minutes=1440)
    held.do("join", petya), held.do("start")
    lasts(DAY, lambda: held.seen()["state"] == "running" and held.game_of(petya))


def test_a_tournament_that_waits_for_its_author(vasya, lasts):
    held = Held(vasya, format="arena")
    lasts(7 * DAY, lambda: held.seen()["state"] == "waiting")


def planned(author, players, format):
    """For this time tomorrow."""
    kind = "bulls" if format == "marathon" else "bulls-duel"
    held = Held(author, format=format, kind=kind, starts_at=(NOON + timedelta(days=1)).isoformat())
    held.do("join", *[member(f"Игрок {name}") for name in "АБВ"[:players]])
    return held


def test_a_start_that_is_still_ahead_stays_with_its_reminder(vasya, off):
    planned(vasya, 1, "arena")
    off(DAY - 3600)
    work()
    start = Tournament.objects.get().starts_at
    assert (
        start == NOON + timedelta(days=1) == Reminder.objects.get().due_at + timedelta(minutes=15)
    )


@pytest.mark.parametrize(
    ("format", "players", "late", "state"),
    [
        ("arena", 2, 600, "running"),
        ("arena", 2, 3600, "waiting"),
        ("round-robin", 3, 600, "running"),
        ("round-robin", 2, 600, "waiting"),
        ("round-robin", 3, SUMMER, "waiting"),
        ("marathon", 1, SUMMER, "running"),
    ],
)
def test_a_missed_start_is_made_late_or_left_to_the_author(
    vasya, time, format, players, late, state
):
    held = planned(vasya, players, format)
    time(DAY + late, down=ALL)
    sending.remind()
    assert not Notification.objects.exists()
    work()
    for part in ALL:
        clock.beat(part)
    work()
    assert (held.seen()["state"], held.seen()["players"]) == (state, players)
    assert (held.seen()["starts_at"] is None) == (state == "waiting")


def test_a_round_robin_goes_on(vasya, off):
    held = planned(vasya, 3, "round-robin")
    held.do("start")
    games = list(Tournament.objects.get().pairings.values())
    off(SUMMER)
    work()
    assert (held.seen()["state"], list(Tournament.objects.get().pairings.values())) == (
        "running",
        games,
    )


@pytest.mark.parametrize(("seconds", "days_on"), [(DAY - 60, 1), (2 * DAY, 8), (SUMMER, 106)])
def test_a_weekly_arena_keeps_to_the_calendar(off, seconds, days_on):
    WeeklyArena.objects.create(name="Вторник", kind="slovoboy", weekday=1, time=hour(12))
    work()
    off(seconds)
    work()
    arena = Tournament.objects.get()
    assert (arena.state, arena.starts_at) == ("waiting", NOON + timedelta(days=days_on))


def test_a_weekly_arena_whose_time_isnt_over_starts_late(off):
    WeeklyArena.objects.create(name="Вторник", kind="slovoboy", weekday=1, time=hour(12))
    work()
    off(DAY + 1800)
    work()
    assert Tournament.objects.get().state == "running"
