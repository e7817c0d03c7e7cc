import pytest

from games.core.refusals import Refusal
from games.play import actions, clock, starting, tasks
from games.play.live import snapshots
from games.play.storage.match import load
from games.play.terms import read_terms
from tests.support.broker import take_tasks
from tests.support.games import KOT, PASS, REKA, known


@pytest.fixture
def game(vasya, petya, time):
    """Both have moved, and seat 0's turn has just begun."""
    game = known("slovoboy", vasya, petya)
    actions.move(game, vasya, 0, KOT)
    actions.move(game, petya, 1, REKA)
    return game


def seen(game):
    return snapshots.for_player(load(game), None, "")


pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("seconds", "ms_left"), [(1.6, 88_400), (89, 1000), (90.9, 0)])
def test_a_move_is_accepted_until_a_second_past_the_deadline(game, vasya, time, seconds, ms_left):
    time(seconds)
    tasks.sweep()
    assert seen(game)["ms_left"] == ms_left
    assert actions.move(game, vasya, 2, PASS).ply == 3
    assert seen(game)["view"]["timeouts"] == []
    assert seen(game)["ms_left"] == 90_000


def test_a_late_move_is_refused_and_the_sweep_takes_the_turn(game, vasya, time):
    time(91.1)
    with pytest.raises(Refusal, match="stale_ply"):
        actions.move(game, vasya, 2, PASS)
    assert seen(game)["ply"] == 2
    tasks.sweep()
    assert (seen(game)["ply"], seen(game)["view"]["timeouts"]) == (3, [2])


def test_the_sweep_alone_ends_a_game_that_both_have_left(game, time):
    for _ in range(3):
        time(91.1)
        tasks.sweep()
    assert seen(game)["outcome"] == {"winner": 1, "reason": "timeout"}
    assert (seen(game)["turn"], seen(game)["ms_left"]) == (None, None)


def test_many_due_turns_call_on_other_workers(
    game, vasya, petya, time, monkeypatch, django_capture_on_commit_callbacks
):
    games = [known("slovoboy", vasya, petya) for _ in range(3)]
    monkeypatch.setattr(tasks, "A_WORKERS_SHARE", 2)
    time(91.1)
    take_tasks("clock")
    with monkeypatch.context() as busy, django_capture_on_commit_callbacks(execute=True):
        busy.setattr(tasks, "attend_due", lambda: None)  # This process is on earlier ones.
        tasks.sweep()
    assert take_tasks("clock") == [("games.play.tasks.attend_due", [])] * 2
    assert load(game).ply == 2
    tasks.attend_due()
    assert [load(each).ply for each in (game, *games)] == [3, 1, 1, 1]


def test_a_timeout_does_nothing_once_the_game_has_moved_on(game, vasya, time):
    version = load(game).game.version
    actions.move(game, vasya, 2, PASS)
    time(91.1)
    actions.handle_due(game, version)
    assert load(game).ply == 3


@pytest.mark.parametrize("down", [[clock.WEB], [clock.SWEEP], [clock.WEB, clock.SWEEP]])
def test_an_outage_gives_a_fresh_turn_and_no_timeout(game, time, down):
    version = seen(game)["version"]
    time(600, down=down)
    tasks.sweep()
    clock.beat(clock.WEB)
    tasks.sweep()
    assert (seen(game)["ply"], seen(game)["ms_left"]) == (2, 90_000)
    assert seen(game)["version"] > version


def test_a_turn_that_runs_out_as_an_outage_begins_is_not_lost(game, time):
    time(89.5)
    time(2, down=[clock.WEB])
    tasks.sweep()
    assert load(game).ply == 2


def test_a_move_that_comes_before_the_renewal_is_accepted(game, vasya, time):
    time(600, down=[clock.WEB, clock.SWEEP])
    assert actions.move(game, vasya, 2, PASS).game.moves[2] == PASS


def test_a_short_hiccup_renews_nothing(game, time):
    time(4, down=[clock.WEB, clock.SWEEP])
    clock.beat(clock.WEB)
    tasks.sweep()
    assert seen(game)["ms_left"] == 86_000


def test_a_late_computer_is_queued_again_and_never_times_out(
    vasya, time, django_capture_on_commit_callbacks
):
    game = known("slovoboy", 1, vasya, turn_seconds=5)
    task = ("games.play.tasks.play_computer", [game, 0])
    for seconds, queued in [(9, []), (2, [task]), (9, []), (600, [task])]:
        time(seconds)
        take_tasks("computer")
        with django_capture_on_commit_callbacks(execute=True):
            tasks.sweep()
        assert take_tasks("computer") == queued
    for _ in range(2):
        tasks.play_computer(game, 0)
    assert load(game).ply == 1
    assert seen(game)["view"]["moves"][0]["word"]


def test_a_game_without_a_clock_is_resigned_after_seven_days(vasya, petya, time):
    game = known("slovoboy", vasya, petya, turn_seconds=0)
    actions.move(game, vasya, 0, KOT)
    actions.move(game, petya, 1, REKA)
    time(7 * 86400 - 1)
    tasks.sweep()
    assert (seen(game)["outcome"], seen(game)["ms_left"]) == (None, None)
    time(2)
    tasks.sweep()
    assert seen(game)["outcome"] == {"winner": 1, "reason": "resign"}


def test_a_ranked_solo_game_is_lost_a_day_after_its_last_guess(vasya, time):
    begun, untouched = (
        starting.start_alone(vasya, read_terms(vasya, "bulls"), None)[0] for _ in range(2)
    )
    actions.move(begun.game.id, vasya, 0, {"word": "бежал"})
    time(86400 + 1)
    tasks.sweep()
    assert seen(begun.game.id)["outcome"] == {"winner": None, "reason": "resign"}
    assert seen(untouched.game.id)["outcome"] is None


@pytest.mark.parametrize("kind", ["bulls", "bulls-duel"])
def test_a_game_with_no_clock_takes_a_move_for_as_long_as_it_runs(kind, vasya, petya, time):
    game = known(kind, *([vasya] if kind == "bulls" else [vasya, petya]), turn_seconds=0)
    time(clock.ABANDONED_AFTER.total_seconds() + 1)

    assert actions.move(game, vasya, 0, {"word": "ручка"}).ply == 1
    tasks.sweep()
    assert not load(game).is_over
