"""Copies a site from its SQLite file into PostgreSQL, row for row.

dumpdata and loaddata would round times to milliseconds and reuse the ids of deleted rows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from accounts.models import User

_SOURCE = "source"


class CannotMove(Exception):
    pass


def from_sqlite(path: Path) -> dict[str, int]:
    """All or nothing, and the file isn't changed. Returns how many rows each table has."""
    if connection.vendor != "postgresql":
        raise CannotMove("Set DATABASE_URL to the PostgreSQL database that is to take the site.")
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    with _opened(path) as source, transaction.atomic(_SOURCE), transaction.atomic():
        for name, database in (("SQLite file", source), ("PostgreSQL database", connection)):
            if not _is_migrated(database):
                raise CannotMove(f"Run this release's `wordgames prepare` on the {name} first.")
        if User.objects.exists():
            raise CannotMove("The PostgreSQL database has players already. Use an empty one.")
        # What `prepare` has put there, the file has too, perhaps under other ids.
        tables = [model._meta.db_table for model in models]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        counts = {model._meta.db_table: _copy(model) for model in models}
        _copy_sequences(source, models)
    return counts


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    if not path.is_file():
        raise CannotMove(f"There is no file {path}.")
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[_SOURCE] = connections.configure_settings({"default": config})["default"]
    try:
        yield connections[_SOURCE]
    finally:
        connections[_SOURCE].close()


def _is_migrated(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationExecutor(database).loader
    return set(loader.applied_migrations) == set(loader.disk_migrations)


def _copy(model: type[Model]) -> int:
    fields = model._meta.local_concrete_fields
    quote = connection.ops.quote_name
    columns = ", ".join(quote(field.column or "") for field in fields)
    rows = model._base_manager.using(_SOURCE).order_by().values_list(*(f.attname for f in fields))
    count = 0
    with connection.cursor() as cursor, connection.wrap_database_errors:
        statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
        with cursor.copy(statement) as copy:
            for row in rows.iterator():
                pairs = zip(fields, row, strict=True)
                copy.write_row(
                    [field.get_db_prep_save(value, connection) for field, value in pairs]
                )
                count += 1
    return count


def _copy_sequences(source: BaseDatabaseWrapper, models: list[type[Model]]) -> None:
    """An old session may still name a deleted guest, so no id may be given out again."""
    with source.cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(cursor.fetchall())
    with connection.cursor() as cursor:
        for meta in (model._meta for model in models):
            if meta.auto_field and meta.db_table in last_ids:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [meta.db_table, meta.auto_field.column, last_ids[meta.db_table]],
                )
