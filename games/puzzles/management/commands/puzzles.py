from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.puzzles import stock

MOST_BARREN_TRIES = 200


class Command(BaseCommand):
    help = "Looks after the stock of puzzles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        mine = actions.add_parser("mine", help="add new puzzles to the stock")
        mine.add_argument("--count", type=int, default=30, help="how many (default: 30)")

    def handle(self, *args: Any, count: int, verbosity: int, **options: Any) -> None:
        if count < 1:
            raise CommandError("--count must be at least 1.")
        stock.seed()
        added, barren = stock.mine_games(count), 0
        with tqdm(total=count, initial=added, disable=None if verbosity else True) as progress:
            while added < count and barren < MOST_BARREN_TRIES:
                new = stock.mine_once(count - added)
                added, barren = added + new, 0 if new else barren + 1
                progress.update(new)
        stocked = ", ".join(f"{number} {goal}" for goal, number in stock.counts().items())
        self.stdout.write(f"Added {added}. In stock: {stocked}.")
        if added < count:
            raise CommandError("The dictionary in force yields no more puzzles.")
