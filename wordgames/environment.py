"""Reads settings from the environment, and says which one is wrong when one is."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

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
    if url := text("DATABASE_URL"):
        config = environ.Env.db_url_config(url)
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        # SQLite ignores select_for_update, so each transaction takes the write lock as it begins.
        options: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    elif config.get("ENGINE") == "django.db.backends.postgresql":
        config["CONN_HEALTH_CHECKS"] = True
        pool = {"min_size": 1, "max_size": count("WORDGAMES_DATABASE_POOL", 12), "timeout": 5}
        options = {"pool": pool, "connect_timeout": 3}
    else:
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
    return {**config, "OPTIONS": options | config.get("OPTIONS", {})}
