"""From a file to its words, with a reason for every line that gives none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.dictionary.morphology import plain
from games.dictionary.reasons import why_misshapen
from games.dictionary.wordfiles.decoding import decode
from games.dictionary.wordfiles.table import (
    SAMPLE,
    Row,
    find_layout,
    is_comment,
    is_word,
    rows_of,
    word_in,
)

_LONGEST_QUOTE = 60


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass
class WordFile:
    words: dict[str, int] = field(default_factory=dict)
    """Each word's spelling, and the line on which it first stands."""
    skipped: list[Skipped] = field(default_factory=list)
    note: str = ""
    """What the reader of the report should know about how the file was read."""

    def skipped_with(self, refused: Mapping[str, str]) -> list[Skipped]:
        """The skipped lines together with those whose words a list has refused, in order."""
        lines = (Skipped(self.words[word], word, reason) for word, reason in refused.items())
        return sorted([*self.skipped, *lines])


def read_words(content: bytes) -> WordFile:
    """Refuses a file that is too large, isn't text or is empty."""
    rest = rows_of(decode(content))
    rows = list(islice(rest, SAMPLE))
    if not rows:
        raise Refusal("bad_request", _("The file is empty."))
    head, column = find_layout(rows)
    body = rows[head:]
    if (
        len(body) == 1
        and len(body[0].filled) > 2
        and all(map(is_word, body[0].filled))
        and not head
    ):
        body, column = [Row(body[0].line, [cell]) for cell in body[0].filled], 0
    result = WordFile()
    heading, comment, no_word = _("A title or a header."), _("A comment."), _("No word here.")
    repeat = _("Repeats line %(line)d.")
    header = rows[head - 1].cells if head and len(rows[head - 1].filled) > 1 else None
    first_lines: dict[str, int] = {}
    remember = lru_cache(maxsize=1024)
    spell, why_unfit, quote = remember(word_in), remember(why_misshapen), remember(_quote)
    for index, row in enumerate(chain(rows[:head], body, rest)):
        if not result.note and index >= head and len(row.cells) > 1 and len(row.filled) > 1:
            result.note = _("Words were read from column %(column)d only.") % {"column": column + 1}
        spelling = spell(row.cell(column))
        word = plain(spelling)
        if row.cells == header or (index < head and not _is_near_miss(row)):
            reason = heading
        elif is_comment(row.cells[0]):
            reason = comment
        elif not word:
            reason = no_word
        elif word in first_lines:
            reason = repeat % {"line": first_lines[word]}
        elif not (reason := why_unfit(word, "nouns") or ""):
            first_lines[word] = result.words[spelling] = row.line
            continue
        result.skipped.append(Skipped(row.line, quote(*row.cells[:_LONGEST_QUOTE]), reason))
    return result


def _is_near_miss(row: Row) -> bool:
    """Whether a row above the first word is a mistyped word, whose fault is worth naming."""
    word = word_in(row.cells[0])
    return len(word.split()) == 1 and not word.isascii() and not any(map(is_word, row.cells))


def _quote(*cells: str) -> str:
    text = "; ".join(filter(None, map(str.strip, cells)))
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
