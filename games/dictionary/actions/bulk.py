"""Many rows at once, in plain SQL, which is several times as fast as bulk_create."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

# SQLite limits the variables of one statement.
_ROWS = 128


def insert(model: type[Model], columns: str, rows: Iterable[Any], on_conflict: str = "") -> None:
    _fill(model._meta.db_table, columns, rows, on_conflict)


@contextmanager
def staged(table: str, model: type[Model], columns: str, rows: Iterable[Any]) -> Iterator[None]:
    """Rows in a temporary table, with some of the model's columns.

    Filling it locks nothing, and the database copies from it far faster than Python can insert.
    """
    run(f"DROP TABLE IF EXISTS {table}")  # A failure may have left it.
    source = f"SELECT {', '.join(_quoted(columns))} FROM {model._meta.db_table} LIMIT 0"
    run(f"CREATE TEMPORARY TABLE {table} AS {source}")
    _fill(table, columns, rows)
    yield
    run(f"DROP TABLE {table}")


def run(statement: str, *values: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)


def _quoted(columns: str) -> list[str]:
    return [connection.ops.quote_name(column) for column in columns.split()]


def _fill(table: str, columns: str, rows: Iterable[Any], on_conflict: str = "") -> None:
    names, rest = _quoted(columns), iter(rows)
    head = f"INSERT INTO {table} ({', '.join(names)}) VALUES"
    blanks = f"({', '.join(['%s'] * len(names))})"
    while batch := list(islice(rest, _ROWS)):
        statement = f"{head} {', '.join([blanks] * len(batch))} {on_conflict}"
        run(statement, *(value for row in batch for value in row))
