"""Refusals that are due before any view runs, or that no view gives."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts import payloads
from accounts.middleware import refusal_page
from accounts.refusals import Refusal
from games.api.root import not_found, refuse

PREFIX = "/api/v1/"
LARGEST_FORM = 64 * 1024
# Above the dictionary's limit on an import, so that its own refusal is the one seen.
LARGEST_ADMIN_FORM = 6 * 1024 * 1024

Handler = Callable[[HttpRequest], HttpResponse]


def plain_refusals(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(PREFIX):
            if _length(request) > payloads.LARGEST_JSON:
                return refuse(payloads.too_large(payloads.LARGEST_JSON))
            return _as_json(get_response(request))
        limit = LARGEST_ADMIN_FORM if request.path.startswith("/admin/") else LARGEST_FORM
        if _length(request) > limit:
            return refusal_page(request, payloads.too_large(limit))
        return get_response(request)

    return middleware


def _length(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH", "")
    return int(length) if length.isdecimal() else 0


def _as_json(response: HttpResponse) -> HttpResponse:
    if response.status_code == 405:
        message = _("This address takes only %(methods)s.") % {"methods": response["Allow"]}
        refused = refuse(Refusal("method_not_allowed", message))
        refused["Allow"] = response["Allow"]
        return refused
    if response.status_code == 404 and "json" not in response["Content-Type"]:
        return refuse(not_found())
    return response
