"""Naming a file by its content."""

from base64 import b64encode
from hashlib import sha256
from typing import NamedTuple


class Digest(NamedTuple):
    version: str
    """For its address."""
    integrity: str
    """For a browser to check it by."""

    @classmethod
    def of(cls, content: bytes) -> "Digest":
        found = sha256(content)
        return cls(found.hexdigest()[:12], f"sha256-{b64encode(found.digest()).decode()}")


def caching(is_current: bool) -> dict[str, str]:
    """During a release, an older process may be asked for the newer one's version."""
    return {"Cache-Control": "max-age=31536000, immutable" if is_current else "no-store"}
