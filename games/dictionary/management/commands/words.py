import io
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from games.core.refusals import Refusal
from games.dictionary import actions, lexicon, queries, wording
from games.dictionary.models import Change, ListName
from games.dictionary.wordfiles import LARGEST_FILE, read_words


class Command(BaseCommand):
    help = "Prints a word list, or allows or bans the words of a file."

    def add_arguments(self, parser: CommandParser) -> None:
        tasks = parser.add_subparsers(dest="task", required=True)
        export = tasks.add_parser("export", help="print the list in force, a word a line")
        export.add_argument("list", choices=ListName.values)
        load = tasks.add_parser("import", help="record a decision for each word of a file")
        load.add_argument("file", type=Path, help="a word a line, or CSV; 5 MB at most")
        load.add_argument("--as", dest="decision", choices=["allowed", "banned"], required=True)
        load.add_argument("--list", choices=ListName.values, default=ListName.NOUNS.value)

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a locale may have no Cyrillic
        if options["task"] == "export":
            self.stdout.write(queries.export(options["list"]), ending="")
            return
        # Like the rest of the command line, and whatever the site's language.
        with translation.override("en"):
            try:
                self._import(options["file"], options["list"], options["decision"] == "allowed")
            except Refusal as refusal:
                raise CommandError(refusal.message) from refusal

    def _import(self, path: Path, list_name: str, allowed: bool) -> None:
        try:
            with path.open("rb") as file:
                content = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise CommandError(f"Can't read {path}: {error.strerror}.") from error
        found = read_words(content)
        plan = actions.decide(None, found.words, list_name, allowed, Change.Origin.IMPORT).plan
        skipped = wording.describe_skipped(found.skipped_with(plan.refused))
        self.stdout.write("\n".join(filter(None, [*skipped, found.note, *wording.describe(plan)])))
        if not plan.moved and not plan.kept:
            raise CommandError(wording.nothing_to_import())
        if not lexicon.current().lists.secrets:
            self.stderr.write(wording.no_secrets_left())
