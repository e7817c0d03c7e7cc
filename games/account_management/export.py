from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import signals
from accounts.models import User
from accounts.visitors import current_player
from games.core import limits
from games.rules.base import Json


def everything_of(user: User) -> Json:
    """All that the apps keep about a player, apart from the games, which have their own export."""
    limits.check_rate("exports", user.pk)
    return {name: value for export in signals.EXPORTS for name, value in export(user).items()}


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    return JsonResponse(
        everything_of(player),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="account.json"'},
    )
