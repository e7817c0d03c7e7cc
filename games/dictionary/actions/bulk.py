from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

# SQLite limits the variables of one statement.
_ROWS = 128


def insert(model: type[Model], columns: str, rows: Sequence[Any], on_conflict: str = "") -> None:
    """Plain SQL, several times as fast as bulk_create: on SQLite every move waits meanwhile."""
    names = [connection.ops.quote_name(column) for column in columns.split()]
    head = f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES"
    blanks = f"({', '.join(['%s'] * len(names))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS):
            batch = rows[start : start + _ROWS]
            statement = f"{head} {', '.join([blanks] * len(batch))} {on_conflict}"
            cursor.execute(statement, [value for row in batch for value in row])
