from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts import preferences
from accounts.visitors import current_player
from games.core.origins import redirect_back


@require_POST
def set_preferences(request: HttpRequest) -> HttpResponse:
    """Goes back to `next`; a script, which names none, gets 204."""
    response = redirect_back(request) if request.POST.get("next") else HttpResponse(status=204)
    preferences.save(request, response, current_player(request))
    return response
