"""On PostgreSQL these also show that the locks are taken in an order that can't deadlock."""

from functools import partial

import pytest

from accounts.models import User
from accounts.visitors import create_guest
from games.account_management.actions import guests, players
from games.leaderboards.models import Standing
from games.play import actions
from games.play.models import Seat
from games.ratings.models import RatingChange
from tests.support.games import at_once, begin
from tests.support.played import member, miss, solve

pytestmark = pytest.mark.django_db(transaction=True)


def test_bans_while_games_end_rate_each_game_once():
    people = [member(f"Игрок{number}") for number in range(4)]
    pairs = [(one, other) for one in people for other in people if one.pk < other.pk]
    games = [miss(begin("bulls-duel", *pair, rated=True), 2) for pair in pairs]
    at_once(
        *(partial(players.ban, user) for user in people[1:3]),
        *(
            partial(actions.resign, game.id, pair[1])
            for game, pair in zip(games, pairs, strict=True)
        ),
    )
    assert not Seat.objects.filter(result="").exists()
    assert RatingChange.objects.count() == 2 * len(games)


def test_games_that_end_together_all_reach_the_board(vasya):
    at_once(*(partial(solve, begin("bulls", vasya)) for _ in range(10)))
    assert Standing.objects.get().count == 10


def test_two_tabs_signing_in_to_two_accounts_merge_once(vasya, petya):
    guest = create_guest("")
    for _ in range(3):
        begin("bulls", guest)
    at_once(partial(guests.merge, guest, vasya), partial(guests.merge, guest, petya))
    assert sorted(user.seats.count() for user in User.objects.all()) == [0, 0, 3]
