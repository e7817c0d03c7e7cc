"""From a file of any kind to rows of cells: text, a spreadsheet, JSON or a Hunspell dictionary."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.dictionary.wordfiles.decoding import Encoding, decode, guess_encoding
from games.dictionary.wordfiles.table import SAMPLE, FileRow, is_word, lines_of, rows_of

LARGEST_FILE = 5 * 1024 * 1024
LARGEST_UNPACKED = 50 * 1024 * 1024
_JSON = re.compile(r'\s*[\[{]\s*["\[{\]}]')
_AROUND_JSON = re.compile("^(```|//|#).*", re.MULTILINE)
_FLAGGED = re.compile(r"[^\s/;,]+/[^\s/а-яА-ЯёЁ]+(\s.*)?")


class Contents(NamedTuple):
    rows: Iterator[FileRow]
    encoding: Encoding | None = None
    """A spreadsheet has none."""
    head: int | None = None
    """How many rows stand above the words, where the format settles that."""
    capitals_are_names: bool = False
    unread_sheets: tuple[str, ...] = ()


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("too_large", _("The file is over 5 MB. Split it into smaller files."))


def contents_of(content: bytes, chosen_encoding: str | None) -> Contents:
    check_size(len(content))
    if _is_workbook(content):
        return _workbook(content)
    encoding = Encoding(chosen_encoding) if chosen_encoding else guess_encoding(content)
    text = decode(content, encoding.name)
    if _JSON.match(bare := _AROUND_JSON.sub("", text)):
        return _json(bare)._replace(encoding=encoding)
    first, *others = [line.strip() for line in islice(lines_of(text), SAMPLE)] or [""]
    flagged = sum(bool(_FLAGGED.fullmatch(line)) for line in (first, *others))
    if flagged and (first.isdecimal() or 2 * flagged > len(others)):
        return Contents(_hunspell(text), encoding, head=0, capitals_are_names=True)
    return Contents(rows_of(text), encoding)


def _hunspell(text: str) -> Iterator[FileRow]:
    """The first line counts the words, and a word's flags follow a slash."""
    for number, line in enumerate(lines_of(text), 1):
        word = re.split(r"[/\t]| \w\w:", line.strip(), maxsplit=1)[0]
        if word and not (number == 1 and word.isdecimal()):
            yield FileRow(number, [word])


def _json(text: str) -> Contents:
    """A list of words, rows or objects; an object that holds one; or an object keyed by words."""
    try:
        found = json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        message = _("This JSON is broken at line %(line)d, column %(column)d.")
        raise Refusal(
            "bad_request", message % {"line": error.lineno, "column": error.colno}
        ) from None
    except RecursionError:
        raise Refusal("bad_request", _("This JSON is nested too deeply to be a list.")) from None
    if isinstance(found, dict):
        lists = [value for value in found.values() if isinstance(value, list)]
        is_keyed = 2 * sum(map(is_word, islice(found, SAMPLE))) > min(len(found), SAMPLE)
        is_grouped = lists and (not is_keyed or len(found) == 1)
        found = [item for items in lists for item in items] if is_grouped else list(found)
    objects = (item for item in found[:SAMPLE] if isinstance(item, dict))
    keys = list({key: 0 for item in objects for key in item})[:SAMPLE]

    def rows() -> Iterator[FileRow]:
        if keys:
            yield FileRow(0, keys)
        for number, item in enumerate(found, 1):
            cells = list(map(item.get, keys)) if isinstance(item, dict) else item
            yield FileRow(number, _texts(cells if isinstance(cells, list) else [cells]) or [""])

    is_table = bool(found) and isinstance(found[0], list)
    return Contents(rows(), head=None if is_table else int(bool(keys)))


def _is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04") and b"xl/workbook" in content


def _workbook(content: bytes) -> Contents:
    """The first sheet that has a Russian word on it."""
    import openpyxl  # Few processes ever read a spreadsheet.

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).filelist
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            message = _("The spreadsheet is over 50 MB when unpacked. Save the words as CSV.")
            raise Refusal("too_large", message)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = list(filter(_has_words, book.worksheets)) or book.worksheets[:1]
            rows = list(_sheet_rows(sheets[0]))
    except Refusal:
        raise
    except Exception as error:  # A damaged file fails in the zip, the XML or openpyxl itself.
        message = _("This spreadsheet is damaged. Save it again, as xlsx or CSV.")
        raise Refusal("bad_request", message) from error
    return Contents(iter(rows), unread_sheets=tuple(sheet.title for sheet in sheets[1:]))


def _has_words(sheet: Any) -> bool:
    return any(is_word(cell) for row in islice(_sheet_rows(sheet), SAMPLE) for cell in row.cells)


def _sheet_rows(sheet: Any) -> Iterator[FileRow]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), 2**20), 1):
        if (row := FileRow(number, _texts(values))).filled:
            yield row


def _texts(values: Any) -> list[str]:
    return ["" if v is None or isinstance(v, dict | list) else str(v) for v in values[:SAMPLE]]
