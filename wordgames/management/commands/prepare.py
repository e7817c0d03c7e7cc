import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from games.dictionary import actions as dictionary
from games.dictionary.building.builder import ensure_built
from games.notifications.sending import keys
from games.play.storage import stock
from games.puzzles import stock as puzzles
from wordgames.ops import backups


class Command(BaseCommand):
    help = "Migrates, builds the dictionary and readies static files, if there is need."
    requires_system_checks = []

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        try:
            migrations = MigrationExecutor(connection)
        except OperationalError as error:
            raise CommandError(f"Can't open the database: {error}") from None
        # A process of its own builds the dictionary meanwhile, on another core.
        with ThreadPoolExecutor(1) as beside:
            building = beside.submit(ensure_built, Path(settings.DICTIONARY_DIR), verbosity > 0)
            self._migrate(migrations, verbosity)
            self._collect_static(verbosity)
            stock.seed()
            keys.signer()
            puzzles.seed()
            building.result()
        dictionary.prepare()

    def _migrate(self, migrations: MigrationExecutor, verbosity: int) -> None:
        if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            try:
                if kept := backups.keep_before("upgrade"):
                    self._say(verbosity, f"The database as it was is kept as {kept}")
            except backups.BackupError as error:
                raise CommandError(f"No upgrade without a backup. {error}") from None
            self._say(verbosity, "Setting up the database…")
            call_command("migrate", interactive=False, verbosity=0)

    def _collect_static(self, verbosity: int) -> None:
        stamp, fingerprint = Path(settings.STATIC_ROOT) / ".sources", _static_fingerprint()
        if not stamp.exists() or stamp.read_text() != fingerprint:
            self._say(verbosity, "Readying static files…")
            # Earlier releases' files stay, for pages that are still open.
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(fingerprint)

    def _say(self, verbosity: int, line: str) -> None:
        if verbosity:
            self.stdout.write(line)
            self.stdout.flush()


def _static_fingerprint() -> str:
    files = {
        name: storage.path(name)
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + Path(files[name]).read_bytes())
    return digest.hexdigest()
