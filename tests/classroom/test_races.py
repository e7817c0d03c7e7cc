"""Two hands at once. On PostgreSQL these also show that the locks can't deadlock."""

from functools import partial

import pytest
from django.test import Client

from accounts import tokens
from games.clubs.models import Club
from games.core import limits
from games.realtime.presence import SITE
from games.tournaments.models import Entrant, Tournament
from tests.classroom.conftest import Browser, Class
from tests.support.games import at_once, seen_at

pytestmark = pytest.mark.django_db(transaction=True)

ROUNDS = 6


@pytest.fixture(autouse=True)
def _no_rates(monkeypatch):
    monkeypatch.setattr(limits, "check_rate", lambda *args, **options: None)


def call(browser, method, path, **body):
    """A request that is ready to go, from a client of its own."""
    client = Client(headers={"Authorization": f"Bearer {tokens.issue(browser.user)}"})
    send = partial(getattr(client, method), f"/api/v1{path}", body, "application/json")
    return lambda: send().status_code


def test_an_owner_who_leaves_while_demoting_the_heir_leaves_a_leader_in_charge(teacher):
    heir = Browser.of("Наследник")
    for _round in range(ROUNDS):
        club = Class(teacher)
        club.come("Петя", heir), teacher.put(f"{club.path}/members/Петя", leader=True)
        statuses = at_once(
            call(teacher, "post", f"{club.path}/leave"),
            call(teacher, "put", f"{club.path}/members/Петя", leader=False),
        )
        assert statuses in ([204, 200], [204, 404])
        stored = Club.objects.get(pk=club.id)
        assert stored.members.get(user=stored.owner).is_leader


@pytest.mark.parametrize("upheaval", ["", "/members/Аня"])
def test_a_change_that_meets_a_closing_or_a_removal_is_done_or_not_found(teacher, upheaval):
    for _round in range(ROUNDS):
        club = Class(teacher)
        anya, borya = club.come("Аня"), club.come("Боря")
        seen_at(SITE, anya.user, borya.user)
        held, word = club.hold("marathon", borya, count=2), club.set_word()
        terms = {"name": "Ещё", "format": "arena", "kind": "slovoboy", "club": club.id}
        statuses = at_once(
            call(teacher, "delete", club.path + upheaval),
            call(teacher, "put", f"{club.path}/members/Аня", name="аня"),
            call(teacher, "post", f"{club.path}/members/Боря/card"),
            call(teacher, "post", f"{club.path}/code"),
            call(teacher, "post", f"{club.path}/pairings", kind="bulls-duel"),
            call(teacher, "post", "/tournaments", **terms),
            call(anya, "post", f"{held}/join"),
            call(anya, "post", f"{word}/accept"),
        )
        assert statuses[0] == 204
        assert set(statuses[1:6]) <= {200, 201, 404}
        assert set(statuses[6:]) <= {200, 201, 404, 409}
        unfinished = Tournament.objects.filter(club=club.id, due_at__isnull=False)
        assert bool(unfinished) == bool(upheaval)
        assert not Entrant.objects.filter(tournament__in=unfinished, user=anya.user, status="in")
        teacher.ask("delete", club.path)


def test_racing_requests_dont_pass_a_limit(teacher, monkeypatch):
    monkeypatch.setitem(limits.COUNTS, "tournaments", 3)
    monkeypatch.setitem(limits.COUNTS, "clubs", 3)
    terms = {"name": "Кубок", "format": "arena", "kind": "slovoboy"}
    for path, body in (("/tournaments", terms), ("/clubs", {"name": "Кружок"})):
        statuses = at_once(*(call(teacher, "post", path, **body) for _each in range(8)))
        assert sorted(statuses) == [201] * 3 + [429] * 5


def test_a_guest_who_joins_two_owners_classes_at_once_gets_into_one(teacher):
    classes = [Class(teacher), Class(Browser.of("Петя"))]
    for number in range(ROUNDS):
        guest = Browser()
        guest.client.post("/play/as-guest")
        joins = (
            call(guest, "post", "/clubs/join", code=each.code, name=f"Я {number}")
            for each in classes
        )
        assert sorted(at_once(*joins)) == [200, 403]
