"""Moves go ahead of a web process's other work, and starve none of it."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from asgiref.sync import ThreadSensitiveContext
from django.utils import translation

from games.realtime import threads
from games.realtime.threads import in_thread
from wordgames.web import handler


@pytest.mark.parametrize(("gives_way", "first"), [(60, "move"), (0, "lobby")])
def test_other_work_gives_way_to_a_move_for_a_while(monkeypatch, gives_way, first):
    gate, started, done = threading.Semaphore(0), threading.Semaphore(0), []

    def hold():
        started.release()
        gate.acquire()

    async def work():
        holders = [asyncio.create_task(in_thread(hold)) for _ in range(threads.THREADS)]
        for _ in holders:
            await asyncio.to_thread(started.acquire)
        monkeypatch.setattr(threads, "GIVES_WAY_SECONDS", gives_way)
        both = asyncio.gather(
            in_thread(done.append, "lobby"), in_thread(done.append, "move", is_urgent=True)
        )
        await asyncio.sleep(0)
        gate.release()
        await both
        gate.release(len(holders))
        await asyncio.gather(*holders)

    asyncio.run(work())
    assert done[0] == first


def test_a_thread_speaks_its_callers_language():
    async def ask(language):
        translation.activate(language)
        return await in_thread(translation.get_language)

    async def work():
        return await asyncio.gather(*map(ask, ["en", "ru"] * threads.THREADS))

    assert asyncio.run(work()) == ["en", "ru"] * threads.THREADS


def test_a_thread_outlives_a_failure_and_a_caller_who_has_left():
    async def work():
        for _ in range(2 * threads.THREADS):
            with pytest.raises(ZeroDivisionError):
                await in_thread(divmod, 1, 0)
            left = asyncio.create_task(in_thread(int))
            await asyncio.sleep(0)
            left.cancel()
        return await in_thread(int, "7")

    assert asyncio.run(work()) == 7


@pytest.mark.parametrize(("longest_turn", "waits"), [(60, True), (0.01, False)])
def test_requests_take_turns_but_a_move_needs_none(monkeypatch, longest_turn, waits):
    monkeypatch.setattr(handler, "LONGEST_TURN_SECONDS", longest_turn)
    site, is_over = handler.Handler(), threading.Event()
    site.get_response = lambda request: request.path != "/slow" or is_over.wait()

    async def ask(path):
        async with ThreadSensitiveContext():
            return await site.get_response_async(SimpleNamespace(path=path))

    async def work():
        slow = [asyncio.create_task(ask("/slow")) for _ in range(handler.AT_ONCE)]
        page = asyncio.create_task(ask("/lobby"))
        await asyncio.wait_for(asyncio.create_task(ask("/api/v1/games/abc/moves")), 30)
        _done, waiting = await asyncio.wait([page], timeout=0.2 if waits else 30)
        is_over.set()
        await asyncio.gather(page, *slow)
        return bool(waiting)

    assert asyncio.run(work()) is waits


def test_requests_share_threads_but_never_wait_for_one():
    site, everybody = handler.Handler(), threading.Barrier(handler.KEPT_THREADS + 2, timeout=30)

    def answer(request):
        if request.is_together:
            everybody.wait()
        return threading.current_thread()

    async def ask(is_together):
        async with ThreadSensitiveContext():
            request = SimpleNamespace(path="/api/v1/games/abc/moves", is_together=is_together)
            return await site.get_response_async(request)

    async def work():
        together = await asyncio.gather(*(ask(True) for _ in range(everybody.parties)))
        return set(together), {await ask(False) for _ in range(20)}

    site.get_response = answer
    first, later = asyncio.run(work())
    assert len(first) == everybody.parties
    assert later < first
