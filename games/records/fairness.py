"""The admin's page on how the first mover scores in СловоБой. It shows no board."""

from typing import Any

from django.utils.translation import gettext as _

from games.core.admin_pages import FiguresAdmin
from games.engines.slovoboy.dealing import steering
from games.engines.slovoboy.dealing.steering import DealtGame
from games.play.kinds import balance
from games.play.models import Deal
from games.play.storage import stock


class FairnessAdmin(FiguresAdmin):
    template = "admin/records/fairness.html"

    def figures(self) -> dict[str, Any]:
        games = balance.latest_games()
        groups = {
            _("All"): games,
            _("On boards with no correction"): [game for game in games if not game.bias],
            _("On corrected boards"): [game for game in games if game.bias],
        }
        return {
            "title": _("Fairness of the deal"),
            "rows": [_row(name, some) for name, some in groups.items() if len(some) > 1],
            "count": len(games),
            "enough": steering.ENOUGH,
            "window": steering.WINDOW,
            "of_a_pair": balance.MOST_OF_A_PAIR,
            "target": 50 + 50 * steering.bias_for(games),
            "stocked": Deal.objects.filter(kind="slovoboy").count(),
            "wanted": stock.WANTED,
        }


def _row(name: str, games: list[DealtGame]) -> dict[str, Any]:
    score = steering.score_of(games)
    assert score
    return {
        "name": name,
        "games": score.games,
        "share": 100 * score.share,
        "low": 100 * max(0, score.share - score.margin),
        "high": 100 * min(1, score.share + score.margin),
    }
