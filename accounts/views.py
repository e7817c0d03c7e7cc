from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts import preferences
from accounts.visitors import current_player


@require_POST
def set_preferences(request: HttpRequest) -> HttpResponse:
    """Goes back to `next`; a script, which names none, gets 204."""
    response = HttpResponse(status=204)
    if back := request.POST.get("next"):
        is_ours = back.isprintable() and url_has_allowed_host_and_scheme(back, request.get_host())
        response = HttpResponseRedirect(back if is_ours else "/")
    preferences.save(request, response, current_player(request))
    return response
