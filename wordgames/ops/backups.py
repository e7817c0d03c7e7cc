"""Copies of a SQLite site: by hand, for each day, and from before each upgrade.

They lie beside the data folder rather than in it, so that they outlast it. Each site has a folder
of its own there, so one that was started afresh by mistake never replaces the old one's.
"""

import logging
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import User
from wordgames import environment

logger = logging.getLogger(__name__)

DAYS_KEPT = 7
KEY_FILE = "secret-key"

_one_at_a_time = threading.Lock()


class BackupError(Exception):
    """Its message is for whoever runs the site."""


def folder() -> Path:
    data = settings.DATA_DIR
    if given := environment.text("WORDGAMES_BACKUP_DIR"):
        return Path(given).expanduser()
    # In a container, only the data folder lasts and can be written.
    beside = data.with_name(f"{data.name}-backups")
    return beside if os.access(data.parent, os.W_OK) and not data.is_mount() else data / "backups"


def has_site() -> bool:
    """Whether the database is SQLite, and holds anything that would be missed."""
    if connection.vendor != "sqlite":
        return False
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def found() -> list[Path]:
    """Those of every site, the newest first."""
    return sorted(folder().glob("*/*.sqlite3"), key=lambda each: -each.stat().st_mtime)


def last_made() -> datetime | None:
    """PostgreSQL's dumps are out of the site's sight, so deploy/backups notes each one's time in
    the database's comment."""
    if connection.vendor == "sqlite":
        times = [each.stat().st_mtime for each in _own_folder().glob("*.sqlite3")]
    else:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT substring(shobj_description(oid, 'pg_database'), '^Dumped at ([0-9]+)$') "
                "FROM pg_database WHERE datname = current_database()"
            )
            times = [int(seconds) for (seconds,) in cursor.fetchall() if seconds]
    return datetime.fromtimestamp(max(times), UTC) if times else None


def copy_to(file: Path) -> None:
    """Even while the site runs. The file must be new."""
    try:
        file.touch(mode=0o600, exist_ok=False)  # It holds sessions and games' secrets.
    except OSError as error:
        raise BackupError(f"Can't make {file}: {error.strerror}.") from None
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(file)])
    except Error as error:
        file.unlink()
        raise BackupError(f"Can't write {file}: {error}.") from None


def keep_todays() -> None:
    """Each call replaces today's, so that a day's copy holds that day's lesson."""
    try:
        if has_site():
            with _one_at_a_time:
                made = _keep(f"daily-{timezone.localdate()}")
            for old in sorted(made.parent.glob("daily-*.sqlite3"))[:-DAYS_KEPT]:
                old.unlink()
    except (BackupError, OSError, Error) as error:
        logger.error("No backup was made: %s", error)


def keep_before(event: str) -> Path | None:
    return _keep(f"before-{event}-{timezone.localtime():%Y-%m-%d-%H%M%S}") if has_site() else None


def restore(file: Path) -> Path | None:
    """Into the stopped site. Returns the copy of what it has replaced."""
    database = Path(connection.settings_dict["NAME"])
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source:
            source.execute("SELECT count(*) FROM accounts_user")
            if source.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.Error as error:
        raise BackupError(f"{file} isn't a whole backup of a site: {error}.") from None
    draft = shutil.copyfile(file, database.with_name("restoring"))
    try:
        replaced = keep_before("restore")
    except Error:  # It can't be read, which may be why it is being replaced.
        replaced = shutil.copyfile(database, database.with_suffix(".damaged"))
    connection.close()
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    draft.replace(database)
    if (key := file.with_name(KEY_FILE)).exists() and key.parent.resolve() != settings.DATA_DIR:
        shutil.copy(key, settings.DATA_DIR)
    return replaced


def _own_folder() -> Path:
    born = MigrationRecorder.Migration.objects.earliest("pk").applied
    return folder() / f"site-{born:%Y-%m-%d-%H%M%S}"


def _keep(name: str) -> Path:
    own = _own_folder()
    draft, file = own / f"{name}.part", own / f"{name}.sqlite3"
    try:
        own.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        copy_to(draft)
        draft.replace(file)
        if (key := settings.DATA_DIR / KEY_FILE).exists():
            shutil.copy(key, own)
    except OSError as error:
        raise BackupError(f"Can't write to {own}: {error.strerror}.") from None
    return file
