"""Stores a move. The ORM would spend longer on composing the statement than the database on it."""

from collections.abc import Sequence
from typing import Any, cast

from django.db.models import Field

from games.core.sql import preparing_cursor
from games.play.models import Game


def store(game: Game, names: Sequence[str]) -> None:
    fields = [cast("Field[Any, Any]", Game._meta.get_field(name)) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    with preparing_cursor() as cursor:
        values = [
            field.get_db_prep_save(getattr(game, field.attname), cursor.db) for field in fields
        ]
        cursor.execute(
            f"UPDATE {Game._meta.db_table} SET {changes} WHERE id = %s", [*values, game.pk]
        )
