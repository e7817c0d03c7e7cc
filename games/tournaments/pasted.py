"""A marathon's words, from a list as a teacher pastes it. Whatever may be a heading, or a note
beside a word, is never taken for a secret, but shown with that doubt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.pasting import visible
from games.core.refusals import Refusal
from games.play.kinds import refusals, setups
from games.play.terms import bad_terms
from games.tournaments.formats.marathon import MOST_SECRETS

# Words of any sort, with their notes.
MOST_PASTED = 300

_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|-(?=[^\W\d_]))*")
# What stands between a word and its note, or the next column, rather than between two words.
_BEFORE_NOTE = re.compile(r"[^,;]*?(?:[\t(\[|=:–—]|\s-|-\s)")
_NUMBERED_TITLE = re.compile(r"^(\W*[^\W\d][^\d,;:]*\d+)[.)](?=\s*\w)")
_GLOSS = re.compile(r"[^\d:]+:[^,;\w]*\w[^,;]*")
_HEADING_WORDS = re.compile(
    r"(?i)урок|тема|слов[оа]|словарь|список|диктант|задание|домашка|марафон|вариант|класс|неделя"
)


class Piece(NamedTuple):
    text: str
    doubt: str | None = None


class Checked(NamedTuple):
    text: str
    secret: str | None
    problem: str | None


def split(text: str) -> list[Piece]:
    lines = visible(text).splitlines()
    lines = [_NUMBERED_TITLE.sub(r"\1:", line) for line in lines]
    lines = [line for line in lines if _WORD.search(line) or not line.strip()]
    filled = [line for line in lines if line.strip()]
    headings = {line for line in filled if _is_heading(line, filled)}
    if filled and _opens_with_heading(lines[lines.index(filled[0]) :]):
        headings.add(filled[0])
    body = [line for line in filled if line not in headings]
    # Lines that all have as many words, and don't run on, are a table's rows.
    widths = {0 if line.rstrip().endswith(",") else len(_WORD.findall(line)) for line in body}
    is_table = len(body) > 1 and len(widths) == 1 and 0 not in widths
    as_heading = _("This looks like a heading. If it is a word to guess, put it lower, on its own.")
    as_note = _("This is in a second column. If it is a word to guess, give it its own line.")

    # A colon follows a heading, unless it stands before a note in line after line.
    is_glossary = sum(bool(_GLOSS.fullmatch(line)) for line in body) > 1

    pieces = []
    for line in filled:
        heading, _colon, rest = ("", "", line) if is_glossary else line.rpartition(":")
        if line in headings:
            heading, rest = line, ""
        if _WORD.search(heading):
            pieces.append(Piece(" ".join(heading.split()), as_heading))
        if first := _WORD.search(rest):
            others = _WORD.findall(rest, first.end())
            gap = _WORD.split(rest[first.end() :], maxsplit=1)[0]
            has_note = _BEFORE_NOTE.match(gap) and (len(body) > 1 or "\t" not in gap)
            pieces.append(Piece(first[0]))
            if others and (is_table or has_note):
                pieces.append(Piece(" ".join(others), as_note))
            else:
                pieces += map(Piece, others)
    return pieces


def _is_heading(line: str, lines: list[str]) -> bool:
    """«Урок 5» or «5 класс», wherever it stands, unless all the lines are of that build."""

    def has_number(each: str) -> bool:
        return bool(
            re.fullmatch(
                r"\W*[^\W\d][^\d,;:]*\d+\w?(\W[^,;:]*)?|\W*\d+\W{0,3}\w?\W{0,3}класс.*", each
            )
        )

    is_list_in_a_line = len(re.findall(r"\d+[.)]\s*[^\W\d]", line)) > 1
    has_peers = len(lines) > 1 and (all(map(has_number, lines)) or all(":" in e for e in lines))
    return has_number(line) and not (is_list_in_a_line or has_peers)


def _opens_with_heading(lines: list[str]) -> bool:
    """Whether the first line is set apart from the rest, or written unlike them."""
    first, rest = lines[0], [line for line in lines[1:] if line.strip()]
    words, is_numbered = _WORD.findall(first), re.compile(r"\s*(\d+\W|[-–—•*])").match
    if not rest or is_numbered(first):
        return False
    if (
        ":" in first
    ):  # «Тема: школа» is all heading, and «Урок 1: кучер, порт» only begins with one.
        return "," not in first and not any(":" in line for line in rest)
    has_gaps = any(not line.strip() for line in lines[lines.index(rest[0], 1) : -1])
    is_phrase = len(words) > 1 and not re.search(r"[,;\t–—(]", first)
    return bool(
        _HEADING_WORDS.fullmatch(words[0])
        or all(map(is_numbered, rest))
        or (len(rest) > 1 and not lines[1].strip() and not has_gaps)
        or (first.isupper() and not any(line.isupper() for line in rest))
        or (is_phrase and all(len(_WORD.findall(each)) == 1 or "," in each for each in rest))
        or (first.istitle() and "," not in first and all("," in line for line in rest))
    )


def check(pieces: Sequence[Piece], *, polite: bool) -> list[Checked]:
    checked: list[Checked] = []
    good: set[str] = set()
    for text, problem in pieces:
        secret = None
        try:
            with refusals.in_words("nouns"):
                secret = None if problem else setups.CHOSEN_SECRET.read(text)["secret"]
            if secret and polite:
                refusals.check_polite(secret)
        except Refusal as refusal:
            problem = refusal.message
        if secret in good:
            problem = _("It is in the list already.")
        elif secret and not problem and len(good) == MOST_SECRETS:
            problem = _too_many()
        if secret and not problem:
            good.add(secret)
        checked.append(Checked(text, None if problem else secret, problem))
    return checked


def read(text: str, *, polite: bool) -> list[Checked]:
    """Nothing at all gives no words, while something that has none in it is refused."""
    if len(_WORD.findall(text)) > MOST_PASTED:
        raise bad_terms(_too_many())
    pieces = split(text)
    if text.strip() and not pieces:
        raise bad_terms(_("There is no word in this text. Clear it to have the words dealt."))
    return check(pieces, polite=polite)


def _too_many() -> str:
    return _("A marathon has from 1 to %(most)d words.") % {"most": MOST_SECRETS}
