from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.visitors import create_guest
from games.account_management.actions import guests
from games.notifications import actions as notifications
from games.play import actions, clock, signals
from games.play.models import Game
from games.ratings.models import Rating
from games.tournaments import tasks
from games.tournaments.actions import running
from games.tournaments.models import Pairing, Tournament
from tests.account_management.test_races import at_once
from tests.support.games import Caller, later, refused
from tests.support.played import miss, move
from tests.tournaments.conftest import Held, win

pytestmark = pytest.mark.django_db


@pytest.fixture
def arena(vasya, time):
    def begin(*users, **terms):
        held = Held(vasya, format="arena", **{"minutes": 10} | terms)
        held.do("join", *users)
        held.do("start")
        time()
        return held

    return begin


def test_an_arena_starts_pairs_and_ends_by_its_deadlines(vasya, players, time):
    anya, borya, vera, *_ = players
    start = (timezone.now() + timedelta(hours=1)).isoformat()
    held = Held(vasya, format="arena", minutes=1, starts_at=start)
    held.do("join", anya, borya)
    time(3599)
    notifications.make_due_reminders()
    assert (held.seen()["state"], held.table()) == ("waiting", [(1, "Аня", 0), (1, "Боря", 0)])
    assert anya.notifications.get().text == "The tournament “Кубок” starts soon."
    time(1)
    game = held.game_of(anya)
    assert (game.game.turn_seconds, game.game.source) == (30, "tournament")
    win(game, anya)
    held.do("join", vera)
    time(1)
    assert {seat.user for seat in held.game_of(vera).seats} != {anya, borya}
    win(held.game_of(vera), None)
    time(59)
    assert held.seen()["state"] == "finished"
    assert sum(points for _rank, _name, points in held.table()) == 4
    assert refused(held.do("join", vasya)) == (409, "tournament_closed")
    games = Caller().get(f"{held.path}/games").json()["items"]
    assert [each["rematch"]["allowed"] for each in games] == [False, False]
    assert refused(Caller(anya).post(f"/games/{game.game.id}/rematch")) == (403, "forbidden")


def test_two_who_have_just_met_meet_again_after_a_short_wait_if_the_third_has_gone(
    arena, players, time
):
    anya, borya, vera, *_ = players
    held = arena(anya, borya)
    held.do("join", vera), held.do("pause", vera)
    first = held.game_of(anya)
    win(first, anya)
    time(1)
    assert held.game_of(anya) is None
    time(5)
    assert [seat.user for seat in held.game_of(anya).seats] == [s.user for s in first.seats[::-1]]


@pytest.mark.parametrize("how", ["timeout", "resignation"])
def test_what_would_abort_a_game_forfeits_it_pauses_and_moves_no_rating(arena, players, time, how):
    held = arena(*players[:2], rated=True)
    match = held.game_of(players[0])
    absent, present = (seat.user for seat in match.seats)
    time(92) if how == "timeout" else actions.resign(match.game.id, absent)
    time(6)
    outcome = Caller().get(f"/games/{match.game.id}").json()["outcome"]
    assert (outcome, Rating.objects.count()) == ({"winner": 1, "reason": "forfeit"}, 0)
    assert held.table() == [(1, present.name, 2), (2, absent.name, 0)]
    assert (held.seen(absent)["own"]["status"], held.game_of(present)) == ("paused", None)
    held.do("join", absent)
    time(6)
    win(held.game_of(absent), absent)
    assert Rating.objects.count() == 2


def test_a_game_that_outlasts_the_arena_by_five_minutes_is_adjudicated(arena, players, time):
    held = arena(*players[:2], kind="slovoboy", minutes=1, turn_seconds=600)
    match = held.game_of(players[0])
    Game.objects.update(setup={"letters": "лампарекисдубынкотелсорта"})
    move(match.game, cells=[15, 16, 17])
    move(match.game, **{"pass": True})
    time(359)
    assert held.seen()["state"] == "running"
    time(1)
    outcome = Caller().get(f"/games/{match.game.id}").json()["outcome"]
    assert (outcome, held.seen()["state"]) == ({"winner": 0, "reason": "adjudicated"}, "finished")


def test_only_its_author_ends_it_early_and_a_duel_is_then_drawn(arena, players):
    held = arena(*players[:2])
    miss(held.game_of(players[0]).game, 2)
    assert refused(held.do("end", players[0])) == (403, "forbidden")
    assert held.do("end").json()["state"] == "finished"
    assert [points for _rank, _name, points in held.table()] == [1, 1]


@pytest.mark.parametrize("format", ["arena", "round-robin"])
@pytest.mark.parametrize("moves", [0, 1])
def test_a_game_in_which_somebody_has_yet_to_move_counts_for_nobody_at_the_end(
    vasya, players, time, format, moves
):
    held = Held(vasya, format=format)
    held.do("join", *players[:4]), held.do("start"), time()
    won = held.game_of(players[0])
    unplayed = Game.objects.exclude(pk=won.game.pk).get()
    win(won, players[0]), miss(unplayed, moves), held.do("end")
    lines = [(line["points"], line["games"]) for line in held.seen()["standings"]]
    assert sorted(lines) == [(0, 0), (0, 0), (0, 1), (2, 1)]
    assert Caller().get(f"/games/{unplayed.id}").json()["outcome"]["reason"] == "aborted"


def test_an_arena_gets_back_the_time_that_the_site_was_down(arena, players, time):
    held = arena(*players[:2])
    end = Tournament.objects.get().ends_at
    time(1200, down=[clock.WEB, clock.SWEEP])
    clock.beat(clock.WEB)
    time()
    assert Tournament.objects.get().ends_at == end + timedelta(seconds=1200)
    assert (held.seen()["state"], held.game_of(players[0]).is_over) == ("running", False)


@pytest.mark.parametrize(("format", "count"), [("arena", 0), ("arena", 1), ("round-robin", 2)])
def test_one_that_too_few_come_to_is_called_off(vasya, players, time, format, count):
    held = Held(vasya, format=format, starts_at=timezone.now().isoformat())
    for each in players[:count]:
        held.do("join", each)
    time(1), time(3600)
    assert (held.seen()["state"], held.seen()["called_off"]) == ("finished", True)


def test_a_worker_that_dies_while_pairing_leaves_nobody_stuck(vasya, players, time):
    def die_at_the_second(**signal):
        if Game.objects.count() == 2:
            raise SystemExit

    held = Held(vasya, format="arena")
    held.do("join", *players[:4]), held.do("start")
    signals.game_started.connect(die_at_the_second)
    with pytest.raises(SystemExit):
        tasks.attend()
    signals.game_started.disconnect(die_at_the_second)
    time()
    assert len({held.seen(each)["game"] for each in players[:4]}) == Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_workers_that_pair_at_once_make_each_game_once(vasya, players):
    held = Held(vasya, format="arena")
    held.do("join", *players[:4]), held.do("start")
    connection.close()
    at_once(*[lambda: running.advance(Tournament.objects.get())] * 4)
    assert Game.objects.count() == Pairing.objects.count() == 2


def play_round(held, users, winner_of=min):
    matches = {match.game.id: match for each in users if (match := held.game_of(each))}
    for match in matches.values():
        win(match, winner_of((seat.user for seat in match.seats), key=lambda user: user.pk))
    return len(matches)


def test_a_round_robin_of_five_shows_a_bye_for_each(vasya, players, time):
    held = Held(vasya, format="round-robin")
    held.do("join", *players[:2])
    assert refused(held.do("start")) == (400, "bad_request")
    held.do("join", *players), held.do("start")
    assert refused(held.do("join", vasya)) == (409, "tournament_closed")
    for _round in range(5):
        assert play_round(held, players) == 2
        time(1)
    seen = held.seen()
    byes = [
        each["players"] for games in seen["rounds"] for each in games if len(each["players"]) < 2
    ]
    assert (seen["state"], sorted(byes)) == ("finished", [[each.name] for each in players])
    assert [points for _rank, _name, points in held.table()] == [8, 6, 4, 2, 0]


@pytest.mark.parametrize(
    ("rounds", "table"),
    [
        (1, [(1, "Боря", 4), (2, "Вера", 2), (3, "Гоша", 0)]),
        (2, [(1, "Аня", 4), (1, "Боря", 4), (1, "Вера", 4), (4, "Гоша", 0)]),
    ],
)
def test_leaving_a_round_robin_before_half_leaves_its_standings(
    vasya, players, time, rounds, table
):
    held, four = Held(vasya, format="round-robin"), players[:4]
    held.do("join", *four), held.do("start")
    for number in range(3):
        if number == rounds:
            held.do("leave", players[0])
        play_round(held, four)
        time(1)
    assert held.seen()["state"] == "finished"
    assert held.table() == table
    hers = [each for games in held.seen()["rounds"] for each in games if "Аня" in each["players"]]
    assert [each["void"] for each in hers] == [len(table) == 3] * 3
    assert Caller().get("/players/Аня/games").json()["items"][-1]["result"] == "win"


def test_a_guest_who_signs_up_midway_plays_on(arena, players):
    guest = create_guest("")
    held = arena(guest, players[0])
    guests.merge(guest, players[1])
    win(held.game_of(players[1]), players[1])
    assert held.table()[0] == (1, "Боря", 2)


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "swiss"},
        {"kind": "bulls"},
        {"format": "marathon"},
        {"name": " "},
        {"name": "я" * 61},
        {"minutes": 0},
        {"turn_seconds": 0},
        {"turn_seconds": 86_400},
        {"rated": True, "turn_seconds": 30},
        {"count": 3},
        {"starts_at": "2001-01-01T00:00:00Z"},
        {"format": "marathon", "kind": "bulls", "count": 21},
        {"format": "marathon", "kind": "bulls", "secrets": ["кучер", "Кучер"]},
    ],
)
def test_terms_that_dont_go_together(vasya, terms):
    asked = {"name": "Кубок", "format": "arena", "kind": "slovoboy", **terms}
    assert refused(Caller(vasya).post("/tournaments", asked)) == (400, "bad_request")


def test_guests_hold_none_and_play_only_unrated_ones(vasya):
    guest, asked = create_guest(""), {"name": "Кубок", "format": "arena", "kind": "slovoboy"}
    assert refused(Caller(guest).post("/tournaments", asked)) == (403, "forbidden")
    assert refused(Held(vasya, format="arena", rated=True).do("join", guest)) == (403, "forbidden")


def test_pairing_takes_no_more_statements_for_more_players(vasya, players, time):
    counts = []
    for entrants in (players[:2], [*players[2:], vasya]):
        held = Held(vasya, format="arena", minutes=10, rated=True)
        held.do("join", *entrants)
        held.do("start")
        with CaptureQueriesContext(connection) as statements:
            tasks.attend()
        counts.append(len(statements))
        assert all(held.game_of(each) for each in entrants)
    assert counts[1] <= counts[0] + 1  # The dictionary is polled once a second.


def test_an_arena_with_nobody_to_pair_is_left_alone_until_it_ends(arena, players, time):
    arena(*players[:3])
    assert not running.due().exists()
    with later(minutes=11):
        assert running.due().count() == 1
