"""How a request gets a thread. All threads share one interpreter, so each that runs slows the
moves. Requests therefore take turns, which come less often when the process is late."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from games.api.root import refuse
from games.core.sql import release_connection
from games.realtime import load

AT_ONCE = 2
# One that takes longer is probably waiting, as for an engine, and mustn't hold the others up.
LONGEST_TURN_SECONDS = 0.1
KEPT_THREADS = 6

_NEEDS_NO_TURN = re.compile(r"(/api/v1)?/games/[^/]+(/moves|/resign)?|/static/.*|/healthz|/metrics")
_STARTS_A_GAME = re.compile(r"/api/v1/(games|challenges/[^/]+/accept)")


class Handler(ASGIHandler):
    def __init__(self) -> None:
        # No view is asynchronous. Django would go between the loop and the thread for each hook.
        self.load_middleware(is_async=False)
        self.turns = asyncio.Semaphore(AT_ONCE)
        self.threads = ThreadPoolExecutor(KEPT_THREADS, thread_name_prefix="request")
        self.free_threads = asyncio.Semaphore(KEPT_THREADS)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        if (
            load.is_behind()
            and scope["method"] == "POST"
            and _STARTS_A_GAME.fullmatch(scope["path"])
        ):
            # The view would say the same, at several times the cost.
            language = translation.get_language_from_request(ASGIRequest(scope, BytesIO()))
            with translation.override(language):
                await self.send_response(refuse(load.busy()), send)
        else:
            await super().handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        if _NEEDS_NO_TURN.fullmatch(request.path):
            return await self._in_thread(request)
        came_at = time.monotonic()
        await self.turns.acquire()
        try:
            load.note_queue(time.monotonic() - came_at)
            answer = asyncio.ensure_future(self._in_thread(request))
            await asyncio.wait([answer], timeout=LONGEST_TURN_SECONDS)
        finally:
            rest = 2 * min(load.lateness(), LONGEST_TURN_SECONDS)
            asyncio.get_running_loop().call_later(rest, self.turns.release)
        return await answer

    async def _in_thread(self, request: HttpRequest) -> HttpResponseBase:
        """Django gives each request a new thread, which opens SQLite and reads its schema again.
        That is left for when the kept ones are all waiting for something."""
        if self.free_threads.locked():
            return await sync_to_async(self._respond)(request)
        async with self.free_threads:
            respond = sync_to_async(self._respond, thread_sensitive=False, executor=self.threads)
            return await respond(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            release_connection()
