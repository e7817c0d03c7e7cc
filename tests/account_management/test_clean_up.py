import pytest
from django.contrib.sessions.models import Session

from accounts.models import User
from accounts.visitors import create_guest
from games.account_management.actions.guests import merge
from games.account_management.tasks import clean_up
from games.clubs.models import Club
from games.lobby import actions as lobby
from games.lobby.models import Challenge
from games.play.kinds import KINDS
from games.play.models import Game
from games.play.terms import Terms
from tests.support.games import Caller, begin
from tests.support.played import Calendar, beat, solve


@pytest.fixture
def calendar(monkeypatch, db):
    return Calendar(monkeypatch)


def new_guest(calendar):
    guest = create_guest("")
    User.objects.filter(pk=guest.pk).update(date_joined=calendar.at)
    return guest


def guests():
    return set(User.objects.filter(is_guest=True))


def test_guests_go_with_their_games_after_a_year_away(calendar, vasya):
    looker, player, rival, merged = (new_guest(calendar) for _ in range(4))
    solve(begin("bulls", player))
    shared = beat(player, rival)
    merge(merged, vasya)
    clean_up()
    assert guests() == {looker, player, rival}

    calendar.skip(days=364)
    latest = solve(begin("bulls", rival))
    clean_up()
    assert guests() == {player, rival}

    calendar.skip(days=2)
    clean_up()
    assert (guests(), set(Game.objects.all())) == ({rival}, {shared, latest})
    assert Caller().get(f"/games/{shared.id}").json()["players"][0]["name"] == "Аноним"

    calendar.skip(days=365)
    clean_up()
    assert (guests(), Game.objects.count()) == (set(), 0)


def test_whatever_a_members_record_needs_stays(calendar, vasya):
    rival, setter, guesser = (new_guest(calendar) for _ in range(3))
    beat(rival, vasya)
    solve(begin("bulls", vasya, setter=setter, setup={"secret": "кучер"}))
    solve(begin("bulls", guesser, setter=vasya, setup={"secret": "кучер"}))
    calendar.skip(days=1000)
    clean_up()
    assert (guests(), Game.objects.count()) == ({rival, setter, guesser}, 3)


def test_a_class_keeps_its_pupils_and_another_club_doesnt(calendar, vasya):
    pupil, visitor = new_guest(calendar), new_guest(calendar)
    for guest, code in [(pupil, "CLASS"), (visitor, "CLUB")]:
        club = Club.objects.create(name=code, code=code, owner=vasya, is_class=guest is pupil)
        club.members.create(user=guest, name="Саша", name_key="саша")
    game = solve(begin("bulls", pupil))
    calendar.skip(days=1000)
    clean_up()
    assert (guests(), Game.objects.get()) == ({pupil}, game)

    Club.objects.all().delete()
    clean_up()
    assert guests() == set()


def test_old_sessions_and_challenges_go(calendar, client, vasya):
    client.force_login(vasya)
    lobby.challenge(vasya, Terms(KINDS["slovoboy"], 90))
    for days, left in [(0, 1), (366, 0)]:
        calendar.skip(days=days)
        clean_up()
        assert (Session.objects.count(), Challenge.objects.count()) == (left, left)
