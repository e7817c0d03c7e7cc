import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.core.refusals import STATUSES
from tests.support.browserless import Visitor
from tests.support.games import BOARD

pytestmark = pytest.mark.system

TEXT = st.text(st.characters(), max_size=8)  # With NULs and lone surrogates.
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
MOVES = JSON | st.one_of(
    st.fixed_dictionaries({"cells": st.lists(st.integers(-1, 25) | JSON, max_size=6)}),
    st.fixed_dictionaries({"cells": st.lists(st.integers(15, 24), max_size=4)}),
    st.fixed_dictionaries({"word": TEXT | st.text("ъыьй\0", min_size=5, max_size=5) | JSON}),
    st.fixed_dictionaries({"timeout": st.just(True)}),
)
MESSAGES = st.one_of(
    st.fixed_dictionaries({"type": st.just("move"), "ply": st.just(0) | JSON, "move": MOVES}),
    st.fixed_dictionaries({"type": st.sampled_from(["move", "seek"]) | JSON, "kind": JSON}),
    JSON,
)
FRAMES = MESSAGES.map(json.dumps) | st.text(min_size=1) | st.binary(min_size=1)


@pytest.mark.parametrize("kind", ["slovoboy", "bulls-duel", "lobby"])
def test_whatever_arrives_gets_one_answer_and_the_socket_stays_open(site, kind):
    player, path = site.guest(), "/ws/lobby"
    if kind != "lobby":
        terms = {"board": BOARD} if kind == "slovoboy" else {}
        game = player.invite(site.guest(), kind=kind, seat=0, turn_seconds=0, **terms)
        path = f"/ws/games/{game['id']}"

    with player.socket(path) as socket:

        @settings(max_examples=150)
        @given(FRAMES)
        @example("")
        @example("[" * 5000)
        @example('{"type": "move", "ply": 1' + "0" * 5000 + ', "move": {}}')
        @example('{"type": "move", "ply": 0, "move": {"word": "\\ud800\\u0000абв"}}')
        def send(frame):
            socket.heard.clear()
            socket.raw.send(frame)
            socket.send(type="ping")
            socket.until(type="pong")
            codes = [message["code"] for message in socket.heard if message["type"] == "error"]
            was_legal = any(message.get("ply") == 1 for message in socket.heard)
            assert len(codes) == 1 or was_legal
            assert set(codes) <= set(STATUSES) - {"unavailable"}

        send()


@pytest.fixture
def playing(site):
    """A browser, and the path of its game's socket."""
    visitor = Visitor(site.url)
    return visitor, "/ws" + visitor.submit("/play", kind="bulls").headers["Location"]


@pytest.mark.parametrize(
    "origin",
    ["https://evil.example", "null", "http://127.0.0.1:1", "{own}.evil.example", "http://["],
)
def test_a_foreign_origin_is_refused(site, playing, origin):
    visitor, game = playing
    for path in (game, "/ws/lobby", "/ws/notices"):
        headers = {"Origin": origin.format(own=site.url)}
        with pytest.raises(InvalidStatus), visitor.socket(path, headers=headers):
            pass


def test_a_cookie_counts_only_with_our_origin(playing):
    visitor, game = playing
    with visitor.socket(game) as ours, visitor.socket(game, headers={"Origin": None}) as bare:
        assert (ours.until()["seat"], bare.until()["seat"]) == (0, None)
        bare.send(type="resign")
        assert bare.until(type="error")["code"] == "unauthenticated"


def test_signing_out_closes_that_browsers_sockets_alone(site):
    leaving, staying = Visitor(site.url), Visitor(site.url)
    leaving.sign_up("Выходящий")
    staying.sign_in("Выходящий")
    game = "/ws" + leaving.submit("/play", kind="bulls").headers["Location"]
    with leaving.socket(game) as closed, staying.socket(game) as kept:
        assert closed.until()["seat"] == kept.until()["seat"] == 0
        leaving.submit("/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4401"):
            closed.until()
        kept.send(type="resign")
        assert kept.until()["outcome"]


def test_a_token_that_is_gone_closes_its_socket_without_being_announced(site):
    player = site.guest()
    with player.watch(player.post("/games", kind="bulls")) as socket:
        socket.until()
        owner = "SELECT id FROM accounts_user WHERE username = ?"
        site.sql(f"DELETE FROM accounts_token WHERE user_id = ({owner})", player.get("/me")["name"])
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.until()
