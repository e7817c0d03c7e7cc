"""Which column of a table holds the words, and which rows are titles and headers."""

import re

from games.dictionary import morphology
from games.dictionary.morphology import plain
from games.dictionary.wordfiles.table import SAMPLE, FileRow, is_comment, is_word, word_in

_LONGEST_HEAD = 10
_PEOPLE = frozenset({"Name", "Surn", "Patr"})
_NUMBER = re.compile(r"\s*[-+]?\d[\d\s.,]*%?\s*")
_COLUMN_NAME = re.compile(r"(нов\w+ |new[ _]?|head)?(слов[оа]|лемма|words?|lemma):?")
_TOPIC = re.compile(
    r"существительн(ое|ые)|термины?|название|список|словарь|сленг|жаргон|лексика|\w+измы"
)
"""With a capital, in a first row, these too name the words under them."""


def head_of(rows: list[FileRow]) -> int:
    """How many rows of title and header stand above the words."""
    for index, row in enumerate(rows[:_LONGEST_HEAD]):
        below = rows[index + 1 :]
        is_title = bool(below) and len(row.filled) < len(below[0].filled)
        # A file of nothing but «слово» is about that word.
        if _is_header(row, below) and not is_title and (len(rows) > 1 or len(row.filled) > 1):
            return index + 1
        is_text = is_comment(row.cells[0]) or not any(map(is_word, row.cells))
        if not below or not (is_text or (is_title and _is_header(below[0], below[1:]))):
            return index
    return 0


def column_of(rows: list[FileRow], head: int) -> int:
    """The one that the header names, or else the first with plenty of different words: those
    further right are notes on them."""
    if head and (named := _named_column(rows[head - 1])) is not None:
        return named
    width = min(max(len(row.cells) for row in rows), SAMPLE)
    counts = [sum(map(_weight, {row.cell(n) for row in rows[head:]})) for n in range(width)]
    return next(column for column, count in enumerate(counts) if 2 * count >= max(counts))


def is_in_lower_case(rows: list[FileRow], column: int) -> bool:
    """Whether the words have no capitals, so that a title would stand out above them."""
    cells = [row.cell(column) for row in rows]
    return sum(map(str.islower, cells)) >= max(3, len(cells) / 2)


def may_be_title(row: FileRow) -> bool:
    """Whether it is a lone word with a capital, and not a new one."""
    word, *others = row.filled or [""]
    if others or word.islower() or not is_word(word):
        return False
    return bool(morphology.readings(plain(word_in(word))))


def _is_header(row: FileRow, below: list[FileRow]) -> bool:
    if any(map(_NUMBER.fullmatch, row.cells)):
        return False
    if _named_column(row) is not None:
        return True
    # Only a header has text above a column of numbers, or capitals above rows that have none.
    return bool(below and row.filled[1:]) and (
        any(
            cell.strip() and all(_NUMBER.fullmatch(other.cell(column)) for other in below)
            for column, cell in enumerate(row.cells[:SAMPLE])
        )
        or (not any(map(str.islower, row.filled)) and all(_has_lower(other) for other in below))
    )


def _has_lower(row: FileRow) -> bool:
    return any(map(str.islower, row.cells))


def _named_column(row: FileRow) -> int | None:
    cells = list(enumerate(row.cells[:SAMPLE]))
    named = [n for n, cell in cells if _COLUMN_NAME.fullmatch(word_in(cell))]
    named += [n for n, cell in cells if not cell.islower() and _TOPIC.fullmatch(word_in(cell))]
    return named[0] if named else None


def _weight(cell: str) -> float:
    """People's names count for little, since they may be the words' authors."""
    if not is_word(cell):
        return 0
    found = morphology.readings(plain(word_in(cell)))
    return 0.1 if not cell.islower() and any(r.tags & _PEOPLE for r in found) else 1
