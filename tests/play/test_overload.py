"""A site that is behind takes on nothing new, and its own delay costs nobody a turn."""

import asyncio
import json
from collections import deque
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from django.core.cache import cache

from games.play import actions, clock, tasks
from games.play.live import snapshots, sockets
from games.play.models import Game
from games.realtime import load
from games.realtime.rounds import Rounds
from tests.support.games import BOARD, KOT, PASS, Caller, begin, later, refused
from wordgames.web.handler import Handler

pytestmark = pytest.mark.django_db


@pytest.fixture
def be_late(monkeypatch):
    monkeypatch.setattr(load, "_samples", deque([0.0] * load.SAMPLES, load.SAMPLES))
    monkeypatch.setattr(load, "_behind_until", 0.0)
    monkeypatch.setattr(load, "_is_crowded", False)

    def note(seconds, *, crowd=0, times=load.SAMPLES):
        for _ in range(times):
            load.note(seconds, crowd)

    yield note
    cache.delete("lateness")


@pytest.mark.parametrize(
    ("seconds", "crowd", "times", "is_behind"),
    [(0.1, 1000, 8, True), (1, 0, 8, True), (0.1, 80, 15, False), (30, 1000, 3, False)],
)
def test_lasting_lateness_counts_and_sooner_in_a_crowd(be_late, seconds, crowd, times, is_behind):
    be_late(seconds, crowd=crowd, times=times)
    assert load.is_behind() is is_behind


def test_new_games_wait_while_running_ones_go_on(be_late, monkeypatch, client, vasya, petya):
    game, caller = begin("slovoboy", vasya, petya, setup={"letters": BOARD}).id, Caller(vasya)
    be_late(1)

    for asked in ({"kind": "slovoboy", "level": 1}, {"kind": "bulls", "daily": True}):
        answer = caller.post("/games", asked)
        assert refused(answer) == (503, "busy")
        assert 0 < int(answer["Retry-After"]) <= 30
    client.force_login(vasya)
    page = client.post("/play", {"kind": "bulls"}).text
    assert "/local/bulls" in page
    assert '<input type="hidden" name="kind" value="bulls">' in page
    assert caller.post(f"/games/{game}/moves", {"ply": 0, "move": KOT}).status_code == 200
    assert Game.objects.count() == 1

    soon = load.time.monotonic() + load.RECOVERY_SECONDS
    monkeypatch.setattr(load, "time", SimpleNamespace(monotonic=lambda: soon))
    assert caller.post("/games", {"kind": "bulls"}).status_code == 201


@pytest.mark.parametrize(("lateness", "plies", "status"), [(0, 1, 409), (4, 0, 200)])
def test_a_move_that_waited_for_the_site_is_in_time(be_late, vasya, petya, lateness, plies, status):
    game = begin("slovoboy", vasya, petya, turn_seconds=1, setup={"letters": BOARD}).id
    be_late(lateness, times=1)
    with later(seconds=3):
        load.share()
        clock.beat(clock.WEB)
        tasks.sweep()
        assert len(Game.objects.get().moves) == plies
        answer = Caller(vasya).post(f"/games/{game}/moves", {"ply": 0, "move": KOT})
    assert answer.status_code == status


@pytest.mark.parametrize(
    ("seconds", "crowd", "is_behind"), [(3, 1000, True), (3, 60, False), (11, 0, True)]
)
def test_a_long_queue_of_requests_counts_too(be_late, seconds, crowd, is_behind):
    be_late(0, crowd=crowd)
    load.note_queue(seconds)
    assert load.is_behind() is is_behind


def test_a_spectator_gets_only_the_latest_news_and_a_player_all(be_late, monkeypatch, vasya, petya):
    match = begin("slovoboy", vasya, petya, setup={"letters": BOARD})
    news = [
        snapshots.for_every_audience(actions.move(match.id, user, ply, move))
        for ply, (user, move) in enumerate([(vasya, KOT), (petya, PASS)])
    ]
    monkeypatch.setattr(sockets, "_versions", lambda game_ids: {})
    be_late(1)

    async def plies_shown(role):
        socket, feed = sockets.GameSocket(), sockets.GameFeed("")
        socket.game_id, socket.role, socket.version, socket.is_hidden = match.id, role, 1, False
        socket.caller, socket.send_json = SimpleNamespace(origin=""), AsyncMock()
        feed.sockets.add(socket)
        for message in news:
            await socket.heard_game(message)
        at_once = socket.send_json.await_count
        await feed.due()
        return at_once, [call.args[0]["ply"] for call in socket.send_json.await_args_list]

    assert asyncio.run(plies_shown(0)) == (2, [1, 2])
    assert asyncio.run(plies_shown(None)) == (0, [2])


@pytest.mark.parametrize("can_wait", [True, False])
def test_only_what_no_clock_depends_on_is_read_less_often(be_late, can_wait):
    class Lists(Rounds):
        shortest_pause = 0

    async def change_three_times():
        lists = Lists("")
        lists.can_wait, lists.work = can_wait, AsyncMock()
        lists.add("socket")
        for _ in range(3):
            lists.mark("socket")
            await asyncio.sleep(0.1)
        return lists.work.await_count

    be_late(1)
    assert (asyncio.run(change_three_times()) == 1) is can_wait


@pytest.mark.parametrize("path", ["games", "challenges/abc/accept"])
def test_a_refusal_needs_no_thread(be_late, path):
    handler, send = Handler(), AsyncMock()
    handler.get_response = None
    scope = {"method": "POST", "path": f"/api/v1/{path}", "headers": [(b"accept-language", b"en")]}
    be_late(1)
    asyncio.run(handler.handle(scope, None, send))

    start, body = (call.args[0] for call in send.await_args_list)
    assert start["status"] == 503
    assert 0 < int(dict(start["headers"])[b"Retry-After"]) <= 30
    assert "have to wait" in json.loads(body["body"])["error"]["message"]
