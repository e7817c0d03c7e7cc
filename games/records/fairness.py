"""The admin's page on how the first mover scores in СловоБой. It shows no board."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from games.engines.slovoboy.dealing import steering
from games.engines.slovoboy.dealing.steering import Played
from games.play.models import Deal
from games.play.storage import balance, stock


class FairnessAdmin(admin.ModelAdmin):
    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("play.view_game")

    has_module_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="records_fairness_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        games = balance.latest_games()
        groups = {
            _("All"): games,
            _("On boards with no correction"): [game for game in games if not game.lean],
            _("On corrected boards"): [game for game in games if game.lean],
        }
        context = {
            "title": _("Fairness of the deal"),
            "rows": [_row(name, some) for name, some in groups.items() if len(some) > 1],
            "count": len(games),
            "enough": steering.ENOUGH,
            "window": steering.WINDOW,
            "of_a_pair": balance.MOST_OF_A_PAIR,
            "target": 50 + 50 * steering.lean_for(games),
            "stocked": Deal.objects.filter(kind="slovoboy").count(),
            "wanted": stock.WANTED,
        }
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/records/fairness.html", context)


def _row(name: str, games: list[Played]) -> dict[str, Any]:
    score = steering.score_of(games)
    assert score
    return {
        "name": name,
        "games": score.games,
        "share": 100 * score.share,
        "low": 100 * max(0, score.share - score.margin),
        "high": 100 * min(1, score.share + score.margin),
    }
