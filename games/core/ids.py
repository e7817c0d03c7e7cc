"""Ids that can't be guessed, for whatever is reached by its link."""

import secrets
import string

ID_LENGTH = 12
_ID_CHARACTERS = string.ascii_letters + string.digits


def random_id() -> str:
    return "".join(secrets.choice(_ID_CHARACTERS) for _position in range(ID_LENGTH))


def is_id(text: str) -> bool:
    return len(text) == ID_LENGTH and text.isascii() and text.isalnum()
