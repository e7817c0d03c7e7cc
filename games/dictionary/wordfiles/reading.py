"""From a file to its words, with a reason for every line that gives none."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.dictionary.morphology import plain
from games.dictionary.reasons import why_misshapen
from games.dictionary.wordfiles import layout
from games.dictionary.wordfiles.decoding import ENCODINGS, NEVER_GUESSED
from games.dictionary.wordfiles.formats import Contents, contents_of
from games.dictionary.wordfiles.table import SAMPLE, FileRow, is_comment, is_word, word_in

_LONGEST_QUOTE = 60


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str


class Choices(NamedTuple):
    """How an editor wants a file read. What is None is worked out from the file."""

    encoding: str | None = None
    column: int | None = None
    """From 0."""
    heading: bool | None = None
    """Whether the first row is a title or a header."""


AUTOMATIC = Choices()


@dataclass
class WordFile:
    words: dict[str, int] = field(default_factory=dict)
    """Each word's spelling, and the line on which it first stands."""
    skipped: list[Skipped] = field(default_factory=list)
    note: str = ""
    """What the reader of the report should know about how the file was read."""
    encoding: str | None = None
    """None for a spreadsheet."""
    column: int = 0
    columns: list[str] = field(default_factory=list)
    """The first cells of each, to know it by."""
    doubts: list[str] = field(default_factory=list)
    """Sentences on what may have been misread or missed."""
    names: set[str] = field(default_factory=set)
    """The spellings that the file itself marks as proper names."""

    def skipped_with(self, refused: Mapping[str, str]) -> list[Skipped]:
        """The skipped lines together with those whose words a list has refused, in order."""
        lines = (Skipped(self.words[word], word, reason) for word, reason in refused.items())
        return sorted([*self.skipped, *lines])


def read_words(content: bytes, choices: Choices = AUTOMATIC) -> WordFile:
    """Refuses a file that is too large, of an unknown kind or empty."""
    contents = contents_of(content, choices.encoding)
    rows = list(islice(contents.rows, SAMPLE))
    if not rows:
        raise Refusal("bad_request", _("The file is empty."))
    head = _head(contents, rows, choices)
    column = layout.column_of(rows, head) if choices.column is None else choices.column
    body, columns = rows[head:], _columns(rows[max(head - 1, 0) :])
    encoding = contents.encoding.name if contents.encoding else None
    result = WordFile(encoding=encoding, column=column, columns=columns, doubts=_doubts(contents))
    if choices.column is not None and column >= len(result.columns):
        message = _("There is no column %(column)d: the file has %(count)d.")
        raise Refusal("bad_request", message % {"column": column + 1, "count": len(result.columns)})
    is_one_line = len(rows) == 1 and not head and choices.column is None
    if is_one_line and len(body[0].filled) > 2 and all(map(is_word, body[0].filled)):
        body, result.column = [FileRow(body[0].line, [cell]) for cell in body[0].filled], 0
    # In a list in lower case, a title may stand above any section.
    has_sections = contents.head is None and choices.heading is not False
    has_sections &= layout.is_in_lower_case(body, column)
    _collect(result, rows[:head], chain(body, contents.rows), contents, has_sections)
    return result


def _head(contents: Contents, rows: list[FileRow], choices: Choices) -> int:
    if contents.head is not None:
        return contents.head
    return 0 if choices.heading is False else max(layout.head_of(rows), bool(choices.heading))


def _collect(
    result: WordFile,
    head: list[FileRow],
    body: Iterable[FileRow],
    contents: Contents,
    has_sections: bool,
) -> None:
    heading, comment, no_word = _("A title or a header."), _("A comment."), _("No word here.")
    repeat = _("Repeats line %(line)d.")
    header = head[-1].cells if head and len(head[-1].filled) > 1 else None
    spellings: dict[str, str] = {}
    remember = lru_cache(maxsize=1024)
    spell, why_unfit, quote = remember(word_in), remember(why_misshapen), remember(_quote)
    last_line = 0
    for index, row in enumerate(chain(head, body)):
        if not result.note and index >= len(head) and len(row.cells) > 1 and len(row.filled) > 1:
            result.note = _("Words were read from column %(column)d only.") % {
                "column": result.column + 1
            }
        cell = row.cell(result.column)
        spelling = spell(cell)
        word = plain(spelling)
        opens_section = has_sections and (not index or row.line > last_line + 1)
        last_line = row.line
        is_title = opens_section and layout.may_be_title(row)
        if is_title or row.cells == header or (index < len(head) and not _is_near_miss(row)):
            reason = heading
        elif is_comment(row.cells[0]):
            reason = comment
        elif not word:
            reason = no_word
        elif first := spellings.get(word):
            reason = repeat % {"line": result.words[first]}
            if cell.islower():
                result.names.discard(first)
            if first == word != spelling:  # The repeat shows its ё.
                spellings[word], result.words[spelling] = spelling, result.words.pop(first)
        elif not (reason := why_unfit(word, "nouns") or ""):
            spellings[word], result.words[spelling] = spelling, row.line
            if contents.capitals_are_names and not cell.islower():
                result.names.add(spelling)
            continue
        if row.line:  # JSON's keys stand on no line of their own.
            result.skipped.append(Skipped(row.line, quote(*row.cells[:_LONGEST_QUOTE]), reason))


def _columns(rows: list[FileRow]) -> list[str]:
    width = min(max(len(row.cells) for row in rows), SAMPLE)
    return [_quote(*(row.cell(column) for row in rows[:3])) for column in range(width)]


def _doubts(contents: Contents) -> list[str]:
    doubts = []
    if contents.encoding and not contents.encoding.is_sure:
        message = _("The encoding is uncertain: it may be %(encodings)s instead. Check the words.")
        doubts.append(message % {"encodings": ENCODINGS[NEVER_GUESSED]})
    if contents.unread_sheets:
        message = _("Only one sheet was read. Not read: %(sheets)s.")
        doubts.append(message % {"sheets": _quote(*contents.unread_sheets)})
    return doubts


def _is_near_miss(row: FileRow) -> bool:
    """Whether a row above the first word is a mistyped word, whose fault is worth naming."""
    word = word_in(row.cells[0])
    return len(word.split()) == 1 and not word.isascii() and not any(map(is_word, row.cells))


def _quote(*cells: str) -> str:
    text = "; ".join(filter(None, map(str.strip, cells)))
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
