from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from accounts.visitors import create_guest
from games.lobby import pairing
from games.lobby.models import SEEKING, Seek
from games.play.models import Game
from games.ratings.models import Rating
from tests.support.games import later, seen_at

pytestmark = pytest.mark.django_db


def seeker(name, rating, kind="slovoboy"):
    user = User.objects.create_user(name)
    now = timezone.now()
    Rating.objects.create(
        user=user, kind=kind, rating=rating, deviation=80, volatility=0.06, played_at=now
    )
    pairing.seek(user, kind, now, resume=False)
    return pairing.Search(user, kind, now)


def paired_in_a_round(searches):
    seen_at(SEEKING, *(each.user for each in searches))
    return pairing.serve(searches)


def pairs():
    return [{seat.user.name for seat in game.seats.all()} for game in Game.objects.all()]


def test_the_nearest_rating_in_the_same_game_is_chosen():
    for name, rating in [("first", 1500), ("far", 1590), ("near", 1480)]:
        seeker(name, rating)
    seeker("duellist", 1500, "bulls-duel")
    pairing.pair_waiting()
    assert pairs() == [{"first", "near"}]
    assert Game.objects.get().rated


def test_the_window_widens():
    searches = [seeker("weak", 1200), seeker("strong", 2100)]
    assert paired_in_a_round(searches) == {}
    with later(seconds=21):
        paired = paired_in_a_round(searches)
    assert set(paired.values()) == {Game.objects.get().id}
    assert len(paired) == 2


def test_nobody_is_paired_with_a_player_who_has_gone():
    seeker("gone", 1500)
    with later(seconds=8):
        seeker("here", 1500)
        pairing.pair_waiting()
    assert pairs() == []


def test_a_game_with_a_guest_is_casual():
    seeker("member", 1500)
    pairing.seek(create_guest(""), "slovoboy", timezone.now(), resume=False)
    pairing.pair_waiting()
    assert not Game.objects.get().rated


def test_a_search_that_resumes_finds_its_game_and_a_new_one_doesnt():
    user = seeker("one", 1500).user
    seeker("two", 1500)
    pairing.pair_waiting()
    pairing.seek(user, "slovoboy", timezone.now(), resume=True)
    assert Seek.objects.get(user=user).game_id == Game.objects.get().id
    pairing.seek(user, "slovoboy", timezone.now(), resume=False)
    assert Seek.objects.get(user=user).game_id == ""


def test_closing_one_of_two_tabs_doesnt_end_the_search():
    search = seeker("one", 1500)
    pairing.stop_seeking(search.user.pk)
    paired_in_a_round([search])
    assert Seek.objects.get().since == search.since


@given(
    st.lists(
        st.tuples(
            st.sampled_from([1200, 1400, 1450, 1500, 1550, 1900]),
            st.integers(0, 9),
            st.sampled_from("ab"),
        ),
        max_size=16,
    ),
    st.sets(st.tuples(st.integers(0, 15), st.integers(0, 15))),
)
def test_the_sorted_queue_pairs_as_comparing_everyone_would(people, blocks):
    now = timezone.now()
    queue = [
        pairing.Seeker(rating, now - timedelta(seconds=waited), number, kind)
        for number, (rating, waited, kind) in enumerate(people)
    ]
    apart = {n: {a + b - n for a, b in blocks if n in (a, b)} for n in range(len(queue))}
    expected, left = [], sorted(queue, key=lambda seeker: seeker.since)
    while left:
        first = left.pop(0)
        gaps = {
            other: abs(other.rating - first.rating)
            for other in left
            if other.kind == first.kind and other.user_id not in apart[first.user_id]
        }
        if gaps and min(gaps.values()) <= 100 + 40 * (now - first.since).seconds:
            expected.append((first, min(gaps, key=gaps.get)))
            left.remove(expected[-1][1])
    assert list(pairing.choose_pairs(queue, apart, now)) == expected
