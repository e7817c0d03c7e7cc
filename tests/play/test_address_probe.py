"""Clocks stop when the site's own address can't be reached, and only then."""

import ssl
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme
from django.utils import timezone

from games.play import actions, clock, tasks
from games.play.live import address_probe, snapshots
from games.play.storage.match import load
from tests.support.games import KOT, PASS, REKA, known

pytestmark = pytest.mark.django_db


class Proxy(HTTPServer):
    status = 204

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(self.server.status)
            self.end_headers()

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)


@pytest.fixture
def proxy():
    with Proxy() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def public(proxy):
    return address_probe.Probe(f"http://127.0.0.1:{proxy.server_port}")


@pytest.fixture
def game(vasya, petya, time):
    """Seat 0's turn has just begun."""
    game = known("slovoboy", vasya, petya)
    actions.move(game, vasya, 0, KOT)
    actions.move(game, petya, 1, REKA)
    return game


@pytest.fixture
def wait(public, time):
    def pass_time(seconds, step=None):
        for _ in range(seconds // (step or seconds)):
            time(step or seconds)
            public.check()
            tasks.sweep()

    return pass_time


def seen(game):
    snapshot = snapshots.for_player(load(game), None, "")
    return snapshot["view"]["timeouts"], snapshot["ms_left"]


@pytest.mark.parametrize("status", [503, 404, 200], ids=["proxy", "nothing", "another site"])
def test_no_turn_is_lost_while_the_address_doesnt_lead_here(proxy, game, wait, status):
    wait(4)
    proxy.status = status
    wait(600)
    assert seen(game) == ([], 0)
    proxy.status = 204
    wait(1)
    assert seen(game) == ([], 90_000)


def test_a_slow_turn_gets_the_lost_time_back(proxy, vasya, petya, time, wait):
    game = known("slovoboy", vasya, petya, turn_seconds=3600)
    wait(100, step=4)
    proxy.status = 503
    wait(200)
    proxy.status = 204
    wait(1)
    assert seen(game) == ([], 3_500_000)


def test_a_long_closure_moves_other_deadlines_while_it_lasts(proxy, vasya, petya, wait):
    game = known("slovoboy", vasya, petya, turn_seconds=0)
    wait(1)
    proxy.status = 503
    wait(10 * 86_400, step=86_400)
    assert load(game).game.due_at == timezone.now() + clock.ABANDONED_AFTER - timedelta(seconds=1)


def test_a_player_who_goes_quiet_gains_nothing(game, wait):
    wait(92, step=4)
    assert seen(game)[0] == [2]


def test_a_site_that_has_never_reached_itself_keeps_its_clocks(proxy, game, wait):
    proxy.status = 503
    wait(92)
    assert seen(game)[0] == [2]


def test_players_who_get_through_show_that_only_the_asking_is_broken(
    proxy, game, vasya, wait, monkeypatch
):
    wait(1)
    proxy.status = 503
    for _ in range(5):
        address_probe.note_visitor()
        wait(4)
    assert seen(game) == ([], 69_000)

    monkeypatch.setattr(address_probe, "BROKEN_AFTER_SECONDS", 0)
    actions.move(game, vasya, 2, PASS)
    wait(1)
    wait(91)  # Now nobody is heard from, and that is no outage.
    assert seen(game)[0] == [3]


@pytest.mark.parametrize("address", ["", "https://new.example"])
def test_a_former_address_holds_nothing_up(public, game, time, address):
    public.check()
    time(92)
    address_probe.forget_other_than(public.address)
    tasks.sweep()
    assert seen(game)[0] == []
    address_probe.forget_other_than(address)
    tasks.sweep()
    assert seen(game)[0] == [2]


def test_a_private_authoritys_certificate_will_do():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with Proxy() as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        public = address_probe.Probe(f"https://127.0.0.1:{server.server_port}")
        for _ in range(2):
            threading.Thread(target=server.handle_request, daemon=True).start()
            public.check()
    assert clock.PROBE in clock.heartbeats()
