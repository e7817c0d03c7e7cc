"""Reads a game with its seats and their players, in one statement.

Every move begins here, and the ORM would spend over a third of the move composing the statement.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model
from django.db.models.base import ModelState

from accounts.models import User
from games.core.sql import run_prepared
from games.play.models import Game, Seat

M = TypeVar("M", bound=Model)

_ALIASES: dict[type[Model], str] = {Seat: "seat", User: "player", Game: "game"}


def seats_of(game_id: str, *, lock: bool) -> list[Seat]:
    """With `game` and `user` filled in. SQLite needs no lock: a transaction there holds it all."""
    statement = _statement(lock and connection.features.has_select_for_update)
    rows = run_prepared(statement, [game_id]).fetchall()
    seats: list[Seat] = []
    for version_before_lock, *columns in rows:
        values = iter(columns)
        seat, user = _build(Seat, values), _build(User, values)
        seat.user = user if seat.user_id else None
        seat.game = seats[0].game if seats else _build(Game, values)
        if seat.game.version != version_before_lock:
            # After waiting for a lock, PostgreSQL reads the locked row anew but not those joined.
            return seats_of(game_id, lock=lock)
        seats.append(seat)
    return seats


@cache
def _statement(lock: bool) -> str:
    columns = ", ".join(
        f'{alias}."{field.column}"'
        for model, alias in _ALIASES.items()
        for field in model._meta.concrete_fields
    )
    return f"""
        SELECT {"unlocked" if lock else "game"}.version, {columns}
        FROM {Game._meta.db_table} game
        LEFT JOIN {Game._meta.db_table} unlocked ON unlocked.id = game.id
        JOIN {Seat._meta.db_table} seat ON seat.game_id = game.id
        LEFT JOIN {User._meta.db_table} player ON player.id = seat.user_id
        WHERE game.id = %s {"FOR NO KEY UPDATE OF game" if lock else ""}
    """


def _build(model: type[M], values: Iterator[Any]) -> M:
    """Takes as many values as the model has columns. It is filled in as a pickled one would be."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    own = vars(row)
    own.update(zip(_names(model), values, strict=False), _state=state)
    for name, column, convert in _converters(model):
        own[name] = convert(own[name], column, connection)
    return row


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _converters(model: type[Model]) -> list[tuple[str, Any, Any]]:
    return [
        (field.attname, field.cached_col, convert)
        for field in model._meta.concrete_fields
        for convert in connection.ops.get_db_converters(field.cached_col)
        + field.get_db_converters(connection)
    ]
