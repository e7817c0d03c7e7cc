import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

from games.api.middleware import PREFIX
from games.api.root import refuse
from games.core import refusals


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500. While the database is away it says 503: come back in a moment."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    refusal = refusals.unavailable()
    if request.path.startswith(PREFIX):
        return refuse(refusal)
    page = defaults.server_error(request).content
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
