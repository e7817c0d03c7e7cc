"""Real sockets that ping as the page does, and play games that were worked out beforehand."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidHandshake

LOST_AFTER = 90
CONNECTING_AT_ONCE = 20


class Client:
    quiet_seconds = 8

    def __init__(self, socket):
        self.socket = socket
        self.ply = -1
        self.is_pinging = True
        self.changed = asyncio.Event()
        self.changed_at = 0.0
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        while True:
            try:
                async with asyncio.timeout(self.quiet_seconds):
                    message = json.loads(await self.socket.recv())
            except TimeoutError:
                if self.is_pinging:
                    await self.socket.send('{"type":"ping"}')
                continue
            assert message["type"] != "error", message
            if message["type"] == "game" and message["ply"] > self.ply:
                self.ply, self.changed_at = message["ply"], time.perf_counter()
                self.changed.set()

    async def reach(self, ply):
        """Returns when it got there. A lost message or socket ends the benchmark."""
        async with asyncio.timeout(LOST_AFTER):
            while self.ply < ply:
                self.changed.clear()
                await self.changed.wait()
        return self.changed_at

    async def close(self):
        if self.reader.done():
            self.reader.result()
        self.reader.cancel()
        await self.socket.close()


async def _connect(url, token):
    """Daphne drops a handshake that has waited for 5 s, and a page would try again."""
    headers = {"Authorization": f"Bearer {token}"}
    async with asyncio.timeout(LOST_AFTER):
        while True:
            with suppress(InvalidHandshake, TimeoutError):
                return await connect(
                    url,
                    additional_headers=headers,
                    proxy=None,
                    compression=None,
                    ping_interval=None,
                )


@dataclass
class Table:
    """One game. Its two players sit at different Daphnes."""

    id: str
    tokens: list
    script: list
    ply: int = 0

    async def open(self, urls, turnstile):
        self.clients = []
        for url, token in zip(urls, self.tokens, strict=True):
            async with turnstile:
                socket = await _connect(f"{url.replace('http', 'ws')}/ws/games/{self.id}", token)
                self.clients.append(Client(socket))
                await self.clients[-1].reach(self.ply)

    async def move(self):
        """The seconds from sending the next move until the opponent has it."""
        mover, opponent = self.clients[self.ply % 2], self.clients[1 - self.ply % 2]
        text = json.dumps({"type": "move", "ply": self.ply, "move": self.script[self.ply]})
        self.ply += 1
        began = time.perf_counter()
        await mover.socket.send(text)
        await mover.reach(self.ply)
        return await opponent.reach(self.ply) - began

    async def play_out(self):
        return [await self.move() for _ in self.script[self.ply :]]


@asynccontextmanager
async def seated(tables, urls):
    turnstile = asyncio.Semaphore(CONNECTING_AT_ONCE)
    await asyncio.gather(*(table.open(urls, turnstile) for table in tables))
    yield
    await asyncio.gather(*(client.close() for table in tables for client in table.clients))
