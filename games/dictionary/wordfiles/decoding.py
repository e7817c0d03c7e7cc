"""From a file's bytes to its text."""

import codecs
import re

from django.utils.translation import gettext as _

from games.core.refusals import Refusal
from games.dictionary.wordfiles.code_pages import likely_code_pages

LARGEST_FILE = 5 * 1024 * 1024
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1251": "Windows-1251",
    "koi8-r": "KOI8-R",
    "cp866": "CP866",
    "mac-cyrillic": "Mac Cyrillic",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
}

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Office files old and new, PDF, RTF, gzip, PNG and JPEG.
_DOCUMENTS = (
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"%PDF",
    b"{\\rtf",
    b"\x1f\x8b",
    b"\x89PNG",
    b"\xff\xd8\xff",
)
_SAMPLE = 8192


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal("too_large", _("The file is over 5 MB. Split it into smaller files."))


def decode(content: bytes, encoding: str | None = None) -> str:
    """The text, with line feeds for line ends. A damaged byte spoils only its own line."""
    check_size(len(content))
    encoding = encoding or likely_encodings(content)[0]
    text = content.decode(encoding, errors="replace").rstrip("\0\x1a")
    if content.startswith(_DOCUMENTS) or len(re.findall("[\0-\x08]", text[:_SAMPLE])) > 8:
        raise Refusal(
            "bad_request", _("This is not a text file. Save the list as xlsx, CSV or plain text.")
        )
    return re.sub("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text.replace("\ufeff", ""))


def likely_encodings(content: bytes) -> list[str]:
    """The likeliest, and then any that the file may be in instead."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return [encoding]
    # In UTF-16 every other byte is 0 for Latin text and 4 for Cyrillic.
    for half, encoding in ((content[1:_SAMPLE:2], "utf-16-le"), (content[:_SAMPLE:2], "utf-16-be")):
        if half.count(0) + half.count(4) > 0.7 * len(half):
            return [encoding]
    text = content.decode("utf-8", errors="replace")
    russian, damaged = sum("А" <= letter <= "я" for letter in text), text.count("\ufffd")
    # «рак» in CP866 is valid UTF-8 too, for a Samaritan letter.
    if damaged <= russian and (russian or not re.search("[\u0800-\u1dff\u2800-\ufaff]", text)):
        return ["utf-8"]
    return likely_code_pages(content)
