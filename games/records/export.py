"""A game as data, and all of a player's games as a file."""

import csv
import io
import json
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import NamedTuple

from asgiref.sync import sync_to_async

from accounts.models import User
from games.clubs.naming import Names
from games.core.sql import release_connection
from games.play import naming
from games.records import history
from games.records.history import Played
from games.rules.base import Json

BATCH = 100
COLUMNS = (
    *("id", "url", "kind", "day", "started_at", "ended_at", "rated", "seat", "opponent", "level"),
    *("result", "reason", "rating", "rating_change", "turns", "board", "secret", "words"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def record(played: Played, names: Names, origin: str) -> Json:
    """`seat`, `result` and the ratings are the listed player's; `view` is the reader's."""
    match, seat = played
    game = match.game
    return {
        "id": game.id,
        "url": origin + game.get_absolute_url(),
        "kind": game.kind,
        "day": game.day.isoformat() if game.day else None,
        "started_at": game.started_at.isoformat(),
        "ended_at": game.ended_at.isoformat() if game.ended_at else None,
        "turn_seconds": game.turn_seconds,
        "rated": game.rated,
        "players": naming.players(match.seats, names),
        "seat": seat.number,
        "outcome": {"winner": game.winner, "reason": game.reason} if match.is_over else None,
        "result": seat.result or None,
        "rating": seat.rating,
        "rating_change": seat.rating_change,
        "ply": match.ply,
        "view": match.view(match.seat_of(names.reader_id)),
    }


def _json_line(played: Played, whole: Json) -> str:
    return json.dumps(whole, ensure_ascii=False) + "\n"


def _csv_line(played: Played, whole: Json) -> str:
    return _csv_row(_cells(played, whole))


def _cells(played: Played, whole: Json) -> list[object]:
    flat, opponent = played.match.kind.sheet(whole["view"]), played.opponent
    fields = whole | {
        "rated": int(whole["rated"]),
        "opponent": opponent and whole["players"][opponent.number]["name"],
        "level": opponent and opponent.level,
        "reason": played.match.game.reason,
        "turns": sum(seat == whole["seat"] for seat, _word in flat.turns),
        "board": flat.board,
        "secret": flat.secret,
        "words": " ".join(word or "_" for _seat, word in flat.turns),
    }
    return [fields[column] for column in COLUMNS]


def _csv_row(values: Iterable[object]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which marks it as text."""
    out = io.StringIO()
    csv.writer(out).writerow(
        f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
        for value in values
    )
    return out.getvalue()


class Format(NamedTuple):
    content_type: str
    heading: str
    line: Callable[[Played, Json], str]


FORMATS = {
    "ndjson": Format("application/x-ndjson; charset=utf-8", "", _json_line),
    # Without the byte order mark, Excel reads Cyrillic as another code page.
    "csv": Format("text/csv; charset=utf-8", "\ufeff" + _csv_row(COLUMNS), _csv_line),
}


def sheet(user: User, origin: str) -> Iterator[Iterable[object]]:
    """The CSV's rows, with dates and times that a spreadsheet can count with."""
    yield COLUMNS
    before, names = None, Names.read_by(user)
    while True:
        page = history.page(user, user, history.Filter(before=before), BATCH)
        for played in page.games:
            game = played.match.game
            dates = {name: getattr(game, name) for name in ("day", "started_at", "ended_at")}
            yield _cells(played, record(played, names, origin) | dates)
        if not (before := page.next_before):
            return


async def stream(user: User, form: Format, origin: str) -> AsyncIterator[str]:
    """Asynchronous, because under ASGI Django reads an ordinary iterator whole before sending."""
    names = Names.read_by(user)

    def batch(before: int | None) -> tuple[str, int | None]:
        try:
            page = history.page(user, user, history.Filter(before=before), BATCH)
            lines = [form.line(played, record(played, names, origin)) for played in page.games]
        finally:
            release_connection()  # The download may be slow.
        return "".join(lines), page.next_before

    text, before = await sync_to_async(batch)(None)
    yield form.heading + text
    while before:
        text, before = await sync_to_async(batch)(before)
        yield text
