"""Stores a move. The ORM would spend longer on composing the statement than the database on it."""

from functools import cache
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from games.core.sql import run_prepared


def store(row: Model, *names: str) -> None:
    statement, fields = _plan(type(row), names)
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    run_prepared(statement, [*values, row.pk])


@cache
def _plan(model: type[Model], names: tuple[str, ...]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [cast("Field[Any, Any]", model._meta.get_field(name)) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", fields
