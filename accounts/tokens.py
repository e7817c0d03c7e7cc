"""Keys to the API."""

import hashlib
import secrets

from accounts.models import Token, User


def digest_of(token: str) -> str:
    # A token is random, so a quick hash is as safe as a slow one.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(user: User, label: str = "") -> str:
    """A new token, which can't be shown again."""
    token = "wg_" + secrets.token_urlsafe(32)
    Token.objects.create(user=user, label=label, digest=digest_of(token))
    return token


def bearer(authorization: str) -> str:
    """The token in an Authorization header, or an empty string."""
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def owner(token: str) -> User | None:
    return User.objects.filter(tokens__digest=digest_of(token), is_active=True).first()
