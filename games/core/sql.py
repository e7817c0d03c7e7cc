import json
from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Model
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


def save_all(rows: Sequence[Model], *changed: str) -> None:
    """New rows, and these fields of locked ones. `bulk_update` would compose a CASE for each."""
    if rows:
        type(rows[0])._default_manager.bulk_create(
            rows, update_conflicts=True, update_fields=changed, unique_fields=["pk"]
        )


def run_prepared(statement: str, values: Sequence[Any]) -> CursorWrapper:
    """For a move's few statements, which PostgreSQL takes longer to plan than to run. Django's own
    cursors write the values into the text, so theirs can't be prepared."""
    cursor = connection.cursor()
    if cursor.db.vendor == "postgresql":
        from django.db.backends.postgresql.base import ServerBindingCursor

        # One that runs the same statement again has already worked out how to read its columns.
        kept = vars(line := cursor.db.connection).setdefault("kept_cursors", {})
        if statement not in kept:
            kept[statement] = ServerBindingCursor(line)  # type: ignore[call-arg]
        cursor.cursor = kept[statement]
    cursor.execute(statement, values)
    return cursor


def release_connection() -> None:
    """Before a thread waits or rests: PostgreSQL's goes back to the pool, which it would otherwise
    drain. SQLite has no pool, and opening costs more than a move."""
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
