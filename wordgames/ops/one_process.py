"""`wordgames serve`: Daphne on the main thread, with Celery's workers and beat on others."""

import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from celery.beat import Service
from celery.worker import WorkController
from daphne.server import Server, reactor
from django.db import Error, connection

from games.dictionary import lexicon
from games.play import clock
from games.thinking import jobs, pool
from wordgames import celery
from wordgames.ops.crowding import SocketLimit

THREADS = {"clock": 2, "computer": 1, "slow": 4}
ENGINE_PROCESSES = 2
# Above the limit on JSON, so that a message that is too large gets a refusal before it closes.
LARGEST_SOCKET_MESSAGE = 256 * 1024


def run(
    listener: socket.socket, ready: Callable[[], None], leaving: Callable[[], None]
) -> NoReturn:
    """Serve until Ctrl+C or SIGTERM."""
    from wordgames.asgi import application  # Starts the web side's heartbeat.

    # So that a long request, such as an import of words, holds a move up less.
    sys.setswitchinterval(0.001)
    jobs.open_lanes(ENGINE_PROCESSES)
    pool.start_ahead(lexicon.current().lists)
    clock.beat(clock.SWEEP)

    workers = [_worker(queue) for queue in celery.QUEUES]
    beat = Service(celery.app, scheduler_cls=celery.Scheduler)
    for part in (*workers, beat):
        threading.Thread(target=part.start, daemon=True).start()

    _Server(
        application,
        listener,
        ready,
        websocket_max_message_size=LARGEST_SOCKET_MESSAGE,
        websocket_max_frame_size=LARGEST_SOCKET_MESSAGE,
    ).run()
    leaving()
    _leave()


def _leave() -> NoReturn:
    """At once, since Python would wait for the workers. The sweep repeats what they were doing."""
    if connection.vendor == "sqlite":
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(FULL)")  # So that the one file holds everything.
    print("Stopped.", flush=True)
    os._exit(0)


def _worker(queue: str) -> WorkController:
    # Which queues to consume is the app's to know, so each worker has its own.
    return WorkController(
        app=celery.create_app(set_as_current=False),
        hostname=f"{queue}@serve",
        queues=[queue],
        pool_cls="threads",
        concurrency=THREADS[queue],
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )


class _Server(Server):
    """Daphne at the address that a socket has been holding for it."""

    def __init__(
        self, application: Any, listener: socket.socket, ready: Callable[[], None], **options: Any
    ) -> None:
        def listen() -> None:
            # Twisted takes over a bound socket only on POSIX.
            address, port = listener.getsockname()[:2]
            listener.close()
            reactor.listenTCP(port, SocketLimit(self.http_factory), 1024, address)
            reactor.callWhenRunning(ready)

        super().__init__(application, endpoints=["its own"], ready_callable=listen, **options)
        self.endpoints: list[str] = []
