from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model


def insert(model: type[Model], columns: str, rows: Sequence[Any], on_conflict: str = "") -> None:
    """Plain SQL, several times as fast as bulk_create: on SQLite every move waits meanwhile."""
    names = [connection.ops.quote_name(column) for column in columns.split()]
    statement = (
        f"INSERT INTO {model._meta.db_table} ({', '.join(names)})"
        f" VALUES ({', '.join(['%s'] * len(names))}) {on_conflict}"
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, rows)
