import json
from collections.abc import Collection

from django.db import connection
from django.db.models.expressions import RawSQL


def many(keys: Collection[int] | Collection[str]) -> RawSQL | tuple[()]:
    """For `__in`, with a key for each socket of a process. They go as one parameter, since the ORM
    would hold the process up for tens of milliseconds over thousands of them."""
    if not keys:
        return ()
    if connection.vendor == "sqlite":
        statement = "SELECT value FROM json_each(%s)"
    else:
        cast = "bigint" if isinstance(next(iter(keys)), int) else "text"
        statement = f"SELECT json_array_elements_text(%s::json)::{cast}"
    return RawSQL(statement, [json.dumps(list(keys))])


def release_connection() -> None:
    """Before a thread waits or rests: PostgreSQL's goes back to the pool, which it would otherwise
    drain. SQLite has no pool, and opening costs more than a move."""
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
