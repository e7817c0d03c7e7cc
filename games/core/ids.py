"""Ids that can't be guessed, for whatever is reached by its link."""

import secrets
import string
from hashlib import sha256
from uuid import UUID

ID_LENGTH = 12
_ID_CHARACTERS = string.ascii_letters + string.digits


def random_id() -> str:
    return "".join(secrets.choice(_ID_CHARACTERS) for _position in range(ID_LENGTH))


def id_for(uuid: UUID) -> str:
    """Always the same one, which doesn't give the UUID away."""
    digest = sha256(uuid.bytes).digest()[:ID_LENGTH]
    return "".join(_ID_CHARACTERS[byte % len(_ID_CHARACTERS)] for byte in digest)


def is_id(text: str) -> bool:
    return len(text) == ID_LENGTH and text.isascii() and text.isalnum()
