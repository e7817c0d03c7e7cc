"""Limits and forwarded addresses that only a real server shows."""

import json
from contextlib import ExitStack
from ipaddress import ip_network

import pytest
from asgiref.sync import async_to_sync
from websockets.exceptions import ConnectionClosed

from games.core import limits, payloads
from games.realtime import socket as sockets
from tests.support.site import Site
from wordgames.web import gateway


@pytest.mark.parametrize(
    ("peer", "forwarded", "address", "scheme"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1", "http"),
        ("10.0.0.1", "198.51.100.7", "198.51.100.7", "https"),
        ("::ffff:10.0.0.1", "2001:db8::7", "2001:db8::7", "https"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7", "https"),
        ("10.0.0.1", "198.51.100.7, nonsense", "10.0.0.1", "https"),
    ],
)
def test_only_a_trusted_proxy_is_believed(settings, peer, forwarded, address, scheme):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    seen = {}

    async def application(scope, receive, send):
        seen.update(scope)

    scope = {"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers}
    async_to_sync(gateway.behind_proxies(application))(scope, None, None)
    assert (seen["client"][0], seen["scheme"]) == (address, scheme)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("strict"), WORDGAMES_RATE_LIMITS="on") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def player(strict):
    guest = strict.guest()
    guest.game = guest.post("/games", kind="bulls")
    return guest


@pytest.mark.system
class TestOnARealServer:
    def test_no_proxy_is_trusted_unless_named(self, player):
        answer = player.http.get(
            f"/games/{player.game['id']}", headers={"X-Forwarded-Proto": "https"}
        )
        assert answer.json()["url"].startswith("http://")

    @pytest.mark.parametrize("size", [payloads.LARGEST_JSON + 1, 7_000_000])
    @pytest.mark.parametrize("chunked", [False, True])
    def test_a_large_body_is_refused(self, player, size, chunked):
        body = b" " * size
        answer = player.http.post("/games", content=iter([body]) if chunked else body)
        assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too_large")

    def test_a_small_chunked_body_is_read(self, player):
        answer = player.http.post("/games", content=iter([b'{"kind": ', b'"bulls"}']))
        assert answer.status_code == 201

    def test_a_large_or_deep_message_is_refused_and_a_huge_one_ends_the_socket(self, player):
        with player.watch(player.game) as socket:
            socket.send(type="ping", padding="я" * payloads.LARGEST_JSON)
            assert socket.until(type="error")["code"] == "too_large"
            socket.send(type="ping", deep=json.loads("[" * 9 + "]" * 9))
            assert "8" in socket.until(type="error")["message"]
            with pytest.raises(ConnectionClosed):
                socket.raw.send(" " * 300_000)
                socket.until()

    def test_a_flood_is_refused_and_then_cut_off(self, player):
        with player.watch(player.game) as socket, pytest.raises(ConnectionClosed, match="4429"):
            # Daphne resets a connection 1 s after closing it, and what is unread by then is lost.
            for _ in range(2 * sockets.MOST_EXCESS_MESSAGES):
                socket.send(type="ping")
                socket.next()
        answers = [message.get("code", message["type"]) for message in socket.heard[1:]]
        assert answers[: sockets.MESSAGE_BURST] == ["pong"] * sockets.MESSAGE_BURST
        assert "rate_limited" in answers

    def test_a_player_has_only_so_many_sockets(self, strict, player):
        with ExitStack() as held:
            for _ in range(limits.COUNTS["sockets"]):
                held.enter_context(player.watch(player.game)).until()
            with player.watch(player.game) as extra, strict.guest().watch(player.game) as other:
                assert extra.next()["code"] == "rate_limited"
                assert other.next()["type"] == "game"
