from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.tournaments.formats import arena, marathon, round_robin
from games.tournaments.formats.arena import Free
from games.tournaments.formats.base import Score
from games.tournaments.formats.round_robin import Meeting


def ranks(places):
    return [(place.rank, place.score.player, place.score.points) for place in places]


@st.composite
def free_players(draw):
    count = draw(st.integers(0, 12))
    last = st.none() | st.integers(0, count + 2)
    numbers = st.integers(0, 6), last, st.integers(0, 9), st.integers(-2, 2)
    return [Free(player, *map(draw, numbers)) for player in range(count)]


@given(free_players())
def test_an_arena_pairs_each_once_evens_seats_and_repeats_only_after_a_wait(free):
    pairs = [(free[first], free[second]) for first, second in arena.pair(free)]
    paired = [each for two in pairs for each in two]
    assert len(paired) == len(set(paired))
    for first, second in pairs:
        assert first.first_seats <= second.first_seats
        if first.last_opponent == second.player or second.last_opponent == first.player:
            assert min(first.waited, second.waited) >= arena.SECONDS_BEFORE_MEETING_AGAIN
    for one, other in combinations(set(free) - set(paired), 2):
        assert one.last_opponent == other.player or other.last_opponent == one.player


def test_an_arena_pairs_neighbours_but_not_last_opponents():
    def met(*free):
        return sorted(map(sorted, arena.pair([Free(n, *each, 0) for n, each in enumerate(free)])))

    assert met((8, None, 0), (0, None, 0), (7, None, 0), (1, None, 0)) == [[0, 2], [1, 3]]
    assert met((2, 1, 9), (2, 0, 8), (0, None, 0)) == [[0, 2]]
    assert [2, 3] not in (four := met((4, None, 9), (4, None, 9), (0, 3, 9), (0, 2, 9)))
    assert len(four) == 2
    assert (met((2, 1, 1), (0, 0, 1)), met((2, 1, 5), (0, 0, 5))) == ([], [[0, 1]])


def test_an_arena_ranks_by_points_then_wins_and_shares_ranks():
    scores = [Score(1, 2, 2, 0), Score(2, 2, 1, 1), Score(3, 2, 3, 1), Score(4, 0, 1, 0)]
    assert ranks(arena.rank(scores)) == [(1, 2, 2), (1, 3, 2), (3, 1, 2), (4, 4, 0)]


@pytest.mark.parametrize("count", range(3, 13))
def test_in_a_round_robin_all_meet_once_with_even_seats_and_one_bye_each(count):
    players = list(range(100, 100 + count))
    rounds = round_robin.schedule(players)
    for pairs in rounds:
        assert sorted(each for two in pairs for each in two if each) == players
    games = [two for pairs in rounds for two in pairs if two[1]]
    assert sorted(map(sorted, games)) == list(map(list, combinations(players, 2)))
    first, second = (Counter(seat) for seat in zip(*games, strict=True))
    assert max(abs(first[each] - second[each]) for each in players) <= 1
    byes = sorted(one for pairs in rounds for one, other in pairs if other is None)
    assert byes == (players if count % 2 else [])


def test_a_round_robins_tie_is_broken_by_the_games_between_the_tied():
    won = [(1, 3), (1, 4), (2, 1), (2, 4), (3, 2), (4, 3)]
    games = [Meeting(two, 0) for two in won]
    assert ranks(round_robin.rank([1, 2, 3, 4], [], games)) == [
        (1, 2, 4),
        (2, 1, 4),
        (3, 4, 2),
        (4, 3, 2),
    ]


def test_a_marathon_counts_fifteen_for_each_secret_not_found():
    scores = [Score(1, 9, 3, 2), Score(2, 30, 3, 3), Score(3, 0, 0, 0)]
    assert ranks(marathon.rank(3, scores)) == [(1, 1, 24), (2, 2, 30), (3, 3, 45)]
    orders = {tuple(marathon.order(5, player)) for player in range(20)}
    assert len(orders) > 10
    assert all(sorted(order) == list(range(5)) for order in orders)
