"""Stores a move. The ORM would spend longer on composing the statement than the database on it."""

from functools import cache
from typing import Any, cast

from django.db import connection
from django.db.models import Field, JSONField, Model
from pydantic_core import to_json

from games.core.sql import run_prepared


def store(row: Model, *names: str, version: int | None = None) -> bool:
    """Whether it was stored. Given a version, it is only if the row still has that one."""
    statement, fields = _plan(type(row), names)
    values = [*(_for_database(field, getattr(row, field.attname)) for field in fields), row.pk]
    if version is not None:
        statement, values = statement + " AND version = %s", [*values, version]
    return bool(run_prepared(statement, values).rowcount)


def _for_database(field: "Field[Any, Any]", value: object) -> object:
    if isinstance(field, JSONField):
        return to_json(value).decode()
    return field.get_db_prep_save(value, connection)


@cache
def _plan(model: type[Model], names: tuple[str, ...]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [cast("Field[Any, Any]", model._meta.get_field(name)) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", fields
