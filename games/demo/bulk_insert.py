"""Writes rows several times faster than `bulk_create`, which composes SQL for each value."""

import json
from collections.abc import Sequence
from typing import Any

from django.db import connection, models


def row_of(unsaved: models.Model) -> dict[str, Any]:
    meta, values = unsaved._meta, vars(unsaved)
    return {
        field.attname: json.dumps(values[field.attname])
        if isinstance(field, models.JSONField)
        else values[field.attname]
        for field in meta.concrete_fields
        if field is not meta.auto_field
    }


def insert(model: type[models.Model], rows: Sequence[dict[str, Any]]) -> None:
    """Each row has the same keys, which are columns; the rest take their defaults. A JSON column
    takes JSON text."""
    if not rows:
        return
    fields = [field for field in model._meta.concrete_fields if field != model._meta.auto_field]
    defaults = {
        field.attname: json.dumps(field.get_default())
        if isinstance(field, models.JSONField)
        else field.get_default()
        for field in fields
        if field.attname not in rows[0]
    }
    columns = [*rows[0], *defaults]
    values = [[*row.values(), *defaults.values()] for row in rows]
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            adapt = connection.ops.adapt_unknown_value
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})",
                [list(map(adapt, row)) for row in values],
            )
