"""The pool's connections to PostgreSQL."""

from selectors import EVENT_READ, DefaultSelector
from typing import Any, Self

import psycopg


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        """Prepares the statements of a move, unless PgBouncer may give the session to another. That
        makes up a process id of its own."""
        made = super().connect(*args, **options)
        if made.execute("SELECT pg_backend_pid()").fetchone() == (made.info.backend_pid,):
            made.prepare_threshold = 0
        made.commit()
        return made

    def execute(self, query: Any, *args: Any, **options: Any) -> Any:
        """The pool tries a connection with an empty statement before lending it. A server that has
        closed one has said so, which can be seen without asking."""
        if query == "" and not self.closed and not _has_spoken(self.fileno()):
            return None
        return super().execute(query, *args, **options)


def _has_spoken(socket: int) -> bool:
    with DefaultSelector() as selector:
        selector.register(socket, EVENT_READ)
        return bool(selector.select(0))
