"""Reads settings from the environment, and says which one is wrong when one is."""

import os
import secrets
import tempfile
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, because that is how Compose passes a missing one."""
    return os.environ.get(name, "").strip() or default


def names(name: str, default: str = "") -> list[str]:
    return [part.strip() for part in text(name, default).split(",") if part.strip()]


def switch(name: str, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value in ("on", "true", "yes", "1"):
        return True
    if value in ("off", "false", "no", "0"):
        return False
    raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part, strict=False) for part in names(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} takes addresses and networks: {error}.") from None


def time_zone(name: str, default: str) -> str:
    try:
        return ZoneInfo(text(name, default)).key
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(f"{name} must be a time zone, such as {default}.") from None


def url(name: str, *schemes: str) -> str:
    """The message doesn't repeat the value, which may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        is_good = parts.scheme in schemes and parts.port != 0
    except ValueError:
        is_good = False
    if value and not is_good:
        raise ImproperlyConfigured(
            f"{name} must be a URL that begins with {' or '.join(f'{s}://' for s in schemes)}. "
            "Signs such as / and # in a password must be percent-encoded."
        )
    return value


def site_url(*, is_secure: bool) -> str:
    """Compose passes the name that its proxy serves, which stands in for a missing address."""
    domain = next(iter(names("WORDGAMES_DOMAIN")), "localhost")
    is_public = domain != "localhost" and "*" not in domain
    fallback = f"{'https' if is_secure else 'http'}://{domain}" if is_public else ""
    return url("WORDGAMES_SITE_URL", "https", "http").rstrip("/") or fallback


def redis_url(name: str) -> str:
    """Over TLS, the certificate is checked unless the URL says otherwise, by Celery too."""
    value = url(name, "redis", "rediss")
    parts = urlsplit(value)
    if parts.scheme != "rediss" or "ssl_cert_reqs" in parse_qs(parts.query):
        return value
    query = "&".join(filter(None, [parts.query, "ssl_cert_reqs=required"]))
    return parts._replace(query=query).geturl()


def mail() -> dict[str, Any]:
    schemes = ("smtp", "smtp+tls", "smtp+ssl", "consolemail", "filemail", "dummymail")
    return environ.Env.email_url_config(url("EMAIL_URL", *schemes) or "dummymail://")


def data_dir() -> Path:
    folder = Path(text("WORDGAMES_DATA_DIR", platformdirs.user_data_dir("wordgames")))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't use {folder} for data ({error.strerror}). Set WORDGAMES_DATA_DIR."
        ) from error
    return folder


def secret_key(folder: Path, *, required: bool) -> str:
    if key := text("SECRET_KEY"):
        return key
    if required:
        raise ImproperlyConfigured(
            "SECRET_KEY must be set when REDIS_URL is, so that every process has the same one."
        )
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if address := text("DATABASE_URL"):
        try:
            config = environ.Env.db_url_config(address)
        except (ValueError, ImproperlyConfigured):
            config = {}
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        # SQLite ignores select_for_update, so each transaction takes the write lock as it begins.
        options: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    elif config.get("ENGINE") == "django.db.backends.postgresql":
        config["CONN_HEALTH_CHECKS"] = True
        # They outlive a transaction, after which PgBouncer gives the session to somebody else.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
        from wordgames.ops.postgres import Connection  # Slow to load, and of no use with SQLite.

        pool = {
            "connection_class": Connection,
            "min_size": 1,
            "max_size": count("WORDGAMES_DATABASE_POOL", 12),
            "timeout": 4,
            # Its pauses between attempts double, so it gives up early, and the next request tries.
            "reconnect_timeout": 1,
        }
        # The last three notice a server that has vanished without closing its connections.
        options = {
            "pool": pool,
            "connect_timeout": 3,
            "keepalives_idle": 5,
            "keepalives_interval": 1,
            "tcp_user_timeout": 10_000,
        }
    else:
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host/name or sqlite:////path. "
            "Signs such as / and # in a password must be percent-encoded."
        )
    return {**config, "OPTIONS": options | config.get("OPTIONS", {})}
