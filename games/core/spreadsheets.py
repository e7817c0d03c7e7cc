"""Workbooks for Excel, which in a Russian locale opens a comma CSV as one column."""

import io
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_COLUMN_WIDTH = 19  # A date with its time fits.

Rows = Iterable[Iterable[object]]
"""The first is the heading. Text stays text, and times are given in the current zone."""


def workbook(sheets: Mapping[str, Rows]) -> bytes:
    """A sheet's title has at most 31 characters, and none of []:*?/\\."""
    from openpyxl import Workbook  # Slow to load, and a restarted site is being waited for.

    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_format.defaultColWidth = _COLUMN_WIDTH
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows):
            sheet.append([_cell(sheet, value, is_heading=not number) for value in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def download(filename: str, sheets: Mapping[str, Rows]) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(
        workbook(sheets), CONTENT_TYPE, headers={"Content-Disposition": disposition}
    )


def _cell(sheet: Any, value: Any, *, is_heading: bool) -> Any:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.styles import Font

    if isinstance(value, datetime) and timezone.is_aware(value):
        value = timezone.make_naive(value)
    if isinstance(value, str):
        value = ILLEGAL_CHARACTERS_RE.sub("", value).translate({0xFFFE: None, 0xFFFF: None})
    cell = WriteOnlyCell(sheet, value)
    if isinstance(value, str):
        # Or "=1+1" would be a formula, now or as soon as somebody edits the cell.
        cell.data_type, cell.quotePrefix = "s", True
    if is_heading:
        cell.font = Font(bold=True)
    return cell
