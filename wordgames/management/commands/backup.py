from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error, connection

from accounts.models import User


class Command(BaseCommand):
    help = "Writes a whole copy of the SQLite database to a new file, even while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        if User._meta.db_table not in connection.introspection.table_names():
            name = connection.settings_dict["NAME"]
            raise CommandError(f"There is no site in {name}. Check WORDGAMES_DATA_DIR.")
        try:
            file.touch(mode=0o600, exist_ok=False)  # It holds sessions and games' secrets.
        except OSError as error:
            raise CommandError(f"Can't make {file}: {error.strerror}.") from None
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file)])
        except Error as error:
            file.unlink()
            raise CommandError(f"Can't write {file}: {error}.") from None
        self.stdout.write(f"Saved {file}.")
