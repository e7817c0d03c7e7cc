"""From a file's bytes to its text."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.core.refusals import Refusal

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1251": "Windows-1251",
    "koi8-r": "KOI8-R",
    "cp866": "CP866",
    "mac-cyrillic": "Mac Cyrillic",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
}
NEVER_GUESSED = "koi8-r"
"""Windows-1251 in capitals would often be taken for it."""
_SURE = 0.04
"""KOI8-R in lower case, read as any of the others, scores less."""


class Encoding(NamedTuple):
    name: str
    is_sure: bool = True


def guess_encoding(content: bytes) -> Encoding:
    import chardet  # Few processes ever read a file.

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings={*ENCODINGS, "utf-8-sig"} - {NEVER_GUESSED},
        no_match_encoding="cp1251",
        compat_names=False,
    )
    if not found["encoding"] or content.startswith(rb"{\rtf"):
        message = _("This is not a text file. Save the list as xlsx, CSV or plain text.")
        raise Refusal("bad_request", message)
    return Encoding(found["encoding"].removesuffix("-sig"), found["confidence"] >= _SURE)


def decode(content: bytes, encoding: str) -> str:
    """The text, with line feeds for line ends."""
    text = content.decode(encoding, errors="replace").replace("\ufeff", "").rstrip("\0\x1a")
    return re.sub("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
