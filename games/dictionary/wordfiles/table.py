"""From a file's text to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.pasting import visible
from games.core.refusals import Refusal
from games.dictionary.morphology import plain
from games.dictionary.shapes import fits_nouns
from games.dictionary.spelling import spelled

SAMPLE = 200
"""So many rows, and columns, are enough to tell how a file is laid out."""
_SAMPLE_CHARACTERS = 100_000
_DELIMITERS = ("\t", ";", ",", "|", None, " ")
"""The likeliest first. None stands for a word a line."""
_BULLET = re.compile(r"^(?:\d+[.)]\s*|[-–—•*]\s+|=(?=\"))")
_PADDING = " \t\xa0\"'«»„“”,;."


class FileRow(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


def word_in(cell: str) -> str:
    """A cell's spelling, without the numbering, quotes or comment around it."""
    text = visible(cell).partition(" #")[0].strip()
    return spelled(_BULLET.sub("", text).strip(_PADDING))


def is_word(cell: str) -> bool:
    return fits_nouns(plain(word_in(cell)))


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//"))


def lines_of(text: str) -> Iterator[str]:
    return (line.removesuffix("\n") for line in io.StringIO(text))


def rows_of(text: str) -> Iterator[FileRow]:
    """The rows that aren't blank, one at a time: together they take 20 times the file's size."""
    rows = _split(text, _delimiter(text[:_SAMPLE_CHARACTERS]), strict=True)
    return (row for row in rows if "".join(row.cells).strip().strip(_PADDING))


def _delimiter(sample: str) -> str | None:
    """The first that brings out plenty of words. csv.Sniffer fails on one column, or a title."""

    def words(delimiter: str | None) -> int:
        rows = islice(_split(sample, delimiter, strict=False), SAMPLE)
        split = (row.cells[:SAMPLE] for row in rows if delimiter is None or row.cells[1:])
        counts = [sum(map(is_word, cells)) for cells in split]
        # Spaces part a word from its counts, but not the words of a phrase.
        return counts.count(1) if delimiter == " " else sum(map(bool, counts))

    found = {delimiter: words(delimiter) for delimiter in _DELIMITERS}
    return next((each for each in found if 2 * found[each] >= max(found.values()) > 0), None)


def _split(text: str, delimiter: str | None, *, strict: bool) -> Iterator[FileRow]:
    if delimiter is None:
        yield from (FileRow(number, [line]) for number, line in enumerate(lines_of(text), 1))
        return
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in rows:
            yield FileRow(line, cells)
            line = rows.line_num + 1
    except csv.Error:
        message = _("Line %(line)d has a quotation mark out of place. Close it or remove it.")
        raise Refusal("bad_request", message % {"line": line}) from None
