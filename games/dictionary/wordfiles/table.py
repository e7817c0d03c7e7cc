"""From a file's text to rows of cells."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from games.dictionary.morphology import plain
from games.dictionary.shapes import fits_nouns
from games.dictionary.spelling import spelled

_DELIMITERS = "\t;,"
_COLUMN_NAMES = frozenset({"слово", "слова", "лемма", "word", "words", "lemma"})
# Further right, these are more likely a note on the word.
_FIRST_COLUMN_NAMES = _COLUMN_NAMES | {
    *("существительное", "существительные", "список", "словарь", "термин", "название"),
    *("noun", "nouns", "guess", "guesses", "secret", "secrets", "text", "term", "name"),
}
_COLUMN_PHRASE = re.compile(
    r"(\w+ое слово|\w+[ыи]е слова|список \w* ?слов|слов[оа] (для|на|\().*|new[ _]?words?|headword)"
)
_INVISIBLE = dict.fromkeys(map(ord, "\0\xad\u200b\u200c\u200d\u200e\u200f\u2060"))
_BULLET = re.compile(r"^(?:\d+[.)]\s*|[-–—•*]\s+|=(?=\"))")
_PADDING = " \t\xa0\"'«»„“”,;."
NUMBER = re.compile(r"[-+]?\d[\d\s.,]*%?")
_COUNTED = re.compile(
    r"([\d.,]+ +)*[^\W\d]+( +[\d.,]+| +[a-z]+)+|([\d.,]*\d +)+[^\W\d]+( +[a-z]+)?"
)
"""A line of a frequency list: a word with its counts, between spaces."""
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
    lines = (line for line in lines_of(text) if line.strip(_PADDING))
    delimiter = _delimiter(list(islice(lines, SAMPLE)))
    # A quote that is never closed mustn't swallow the lines below it.
    if delimiter is not None and _is_csv(text, delimiter):
        rows = _split_csv(text, delimiter)
    else:
        rows = _split_lines(text, delimiter or "\n")
    return (row for row in rows if "".join(row.cells).strip().strip(_PADDING))


def _delimiter(lines: list[str]) -> str | None:
    if lines and (hint := re.fullmatch(r'"?sep=([^"\s]|\t)"?', lines[0].rstrip(" "))):
        return hint[1]
    bare = [re.sub('"[^"]*"', "q", line.strip(" ")) for line in lines if not is_comment(line)]
    for delimiter in _DELIMITERS:
        split = [line.split(delimiter) for line in bare if delimiter in line.strip("\t")]
        named = any(named_column(Row(0, cells)) is not None for cells in split[:_LONGEST_HEAD])
        if named or 2 * len(split) >= len(bare) > 0:
            return delimiter
    counted = sum(bool(_COUNTED.fullmatch(line)) for line in bare)
    return " " if 2 * counted > len(bare) else None


def lines_of(text: str) -> Iterator[str]:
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
    lines = enumerate(lines_of(text), 1)
    return (Row(number, line.split(delimiter)) for number, line in lines if line)


def is_word(cell: str) -> bool:
    return fits_nouns(plain(word_in(cell)))


def named_column(row: Row) -> int | None:
    """The column that this row, if it is a header, calls the words."""
    if any(NUMBER.fullmatch(cell.strip()) for cell in row.cells):
        return None
    names = [word_in(cell).rstrip(":") for cell in row.cells[:SAMPLE]]
    exact = [column for column, name in enumerate(names) if name in _COLUMN_NAMES]
    # «честное слово» in lower case, beside a word, is a note on it.
    is_header = len(row.filled) > 1 and not row.filled[0].strip().islower()
    close = [
        column
        for column, name in enumerate(names)
        if _COLUMN_PHRASE.fullmatch(name)
        and (is_header or not column or name.isascii() or _is_new(name))
    ]
    return next(iter(exact or close), 0 if names[0] in _FIRST_COLUMN_NAMES else None)


def _is_new(name: str) -> bool:
    return name.startswith(("новое ", "новые "))
