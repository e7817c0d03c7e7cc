from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "games.leaderboards"

    def ready(self) -> None:
        from games.leaderboards.actions import record_game
        from games.play.finishing import ON_RANKED_FINISH

        ON_RANKED_FINISH.append(record_game)
