from typing import Any

from django.core.management.base import BaseCommand

from games.leaderboards.actions import rebuild
from games.play.finishing import recompute_ratings


class Command(BaseCommand):
    help = "Works out every rating, and then every leaderboard, from the stored games."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rated games: {recompute_ratings()}")
        self.stdout.write(f"Rows on the leaderboards: {rebuild()}")
