from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.engines.bulls import solver
from games.play.kinds import refusals, setups


class Command(BaseCommand):
    help = "Prints the strongest computer's guesses for each secret of Быки и коровы."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD")

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        secrets = [_read(word) for word in words]
        lists = lexicon.current().lists
        for secret in secrets:
            try:
                self.stdout.write(" ".join(solver.solve(secret, lists)))
            except ValueError as error:
                raise CommandError(error) from None


def _read(word: str) -> str:
    try:
        with translation.override("en"), refusals.in_words("nouns"):
            return setups.read_five_letter_noun(word)
    except Refusal as refusal:
        raise CommandError(f"{word!r}: {refusal.message}") from None
