"""From a file's text to rows of cells, and which of the cells hold the words."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from games.dictionary import morphology
from games.dictionary.morphology import plain
from games.dictionary.shapes import fits_guesses, fits_nouns
from games.dictionary.spelling import spelled

_DELIMITERS = "\t;,"
_COLUMN_NAMES = frozenset({"слово", "слова", "лемма", "word", "words", "lemma"})
# Further right, these are more likely a note on the word.
_FIRST_COLUMN_NAMES = _COLUMN_NAMES | {
    *("существительное", "существительные", "список", "словарь", "термин", "название"),
    *("noun", "nouns", "guess", "guesses", "secret", "secrets", "text", "term", "name"),
}
_INVISIBLE = dict.fromkeys(map(ord, "\0\xad\u200b\u200c\u200d\u200e\u200f\u2060"))
_BULLET = re.compile(r"^(?:\d+[.)]\s*|[-–—•*]\s+|=(?=\"))")
_PADDING = " \t\xa0\"'«»„“”,;."
_NUMBER = re.compile(r"[-+]?\d[\d\s.,]*%?")
SAMPLE = 200
_LONGEST_HEAD = 10


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


class Layout(NamedTuple):
    head: int
    """How many rows of title and header stand above the words."""
    column: int


def word_in(cell: str) -> str:
    """A cell's spelling, without the numbering, quotes or comment around it."""
    text = cell.translate(_INVISIBLE).partition(" #")[0].strip()
    return spelled(_BULLET.sub("", text).strip(_PADDING))


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//"))


def split_rows(text: str) -> list[Row]:
    return list(rows_of(text))


def rows_of(text: str) -> Iterator[Row]:
    """The rows that aren't blank, one at a time: together they take 20 times the file's size."""
    lines = (line for line in _lines(text) if line.strip(_PADDING))
    delimiter = _delimiter(list(islice(lines, SAMPLE)))
    # A quote that is never closed mustn't swallow the lines below it.
    if delimiter is not None and _is_csv(text, delimiter):
        rows = _split_csv(text, delimiter)
    else:
        rows = _split_lines(text, delimiter or "\n")
    return (row for row in rows if "".join(row.cells).strip().strip(_PADDING))


def find_layout(rows: list[Row]) -> Layout:
    sample = rows[:SAMPLE]
    for index, row in enumerate(sample[:_LONGEST_HEAD]):
        below = sample[index + 1 :]
        column = _named_column(row)
        # A file of nothing but «слово» is about that word.
        if column is not None and (below or index or len(row.filled) > 1):
            return Layout(index + 1, column)
        if below and _names_numbers(row, below):
            return Layout(index + 1, _wordiest_column(below))
        if not below or not _may_be_title(row, below):
            return Layout(index, _wordiest_column([row, *below]))
    return Layout(0, _wordiest_column(sample))


def _delimiter(lines: list[str]) -> str | None:
    if lines and (hint := re.fullmatch(r'"?sep=([^"\s]|\t)"?', lines[0].rstrip(" "))):
        return hint[1]
    bare = [re.sub('"[^"]*"', "q", line.strip(" ")) for line in lines if not is_comment(line)]
    for delimiter in _DELIMITERS:
        split = [line.split(delimiter) for line in bare if delimiter in line.strip("\t")]
        named = any(_named_column(Row(0, cells)) is not None for cells in split[:_LONGEST_HEAD])
        if named or 2 * len(split) >= len(bare) > 0:
            return delimiter
    return None


def _lines(text: str) -> Iterator[str]:
    return (line.removesuffix("\n") for line in io.StringIO(text))


def _is_csv(text: str, delimiter: str) -> bool:
    try:
        deque(_split_csv(text, delimiter), maxlen=0)
    except csv.Error:
        return False
    return True


def _split_csv(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    for cells in reader:
        if cells:
            yield Row(line, cells)
        line = reader.line_num + 1


def _split_lines(text: str, delimiter: str) -> Iterator[Row]:
    lines = enumerate(_lines(text), 1)
    return (Row(number, line.split(delimiter)) for number, line in lines if line)


def is_word(cell: str) -> bool:
    return fits_nouns(plain(word_in(cell)))


def _named_column(row: Row) -> int | None:
    if any(_NUMBER.fullmatch(cell.strip()) for cell in row.cells):
        return None
    names = [word_in(cell).rstrip(":") for cell in row.cells]
    named = (column for column, name in enumerate(names) if name in _COLUMN_NAMES)
    return next(named, 0 if names[0] in _FIRST_COLUMN_NAMES else None)


def _names_numbers(row: Row, below: list[Row]) -> bool:
    """Whether a row has text above a column of numbers, as only a header has."""
    return len(row.filled) > 1 and any(
        cell.strip()
        and not _NUMBER.fullmatch(cell.strip())
        and all(_NUMBER.fullmatch(other.cell(column).strip()) for other in below)
        for column, cell in enumerate(row.cells[:SAMPLE])
    )


def _may_be_title(row: Row, below: list[Row]) -> bool:
    if is_comment(row.cells[0]) or not any(map(is_word, row.cells)):
        return True
    header_below = any(
        len(other.filled) > len(row.filled) and _named_column(other) is not None
        for other in below[:3]
    )
    if header_below or len(row.filled) > 1:
        return header_below
    # A lone word is a title only if it looks like one: «Неологизмы», set apart from the list.
    word = plain(word_in(row.filled[0]))
    set_apart = below[0].line > row.line + 1 or _named_column(below[0]) is not None
    found = morphology.readings(word)
    plural = found and all("Pltm" not in r.tags and not r.is_base_noun for r in found)
    return bool(set_apart and plural and row.filled[0].istitle() and not fits_guesses(word))


def _wordiest_column(rows: list[Row]) -> int:
    """The first column with plenty of different words: those further right are notes on them."""
    width = min(max((len(row.cells) for row in rows), default=1), SAMPLE)
    counts = [len({r.cell(c) for r in rows if is_word(r.cell(c))}) for c in range(width)]
    return next(column for column, count in enumerate(counts) if 2 * count >= max(counts))
