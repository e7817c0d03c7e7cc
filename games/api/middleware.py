"""Refusals that are due before any view runs, or that no view gives."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.middleware import refusal_page
from games.api.root import not_found, refuse
from games.core import payloads
from games.core.refusals import Refusal

PREFIX = "/api/v1/"
LARGEST_FORM = 64 * 1024
# Room for the dictionary's largest import, and the form around it.
LARGEST_ADMIN_FORM = 6 * 1024 * 1024

Handler = Callable[[HttpRequest], HttpResponse]


def plain_refusals(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(PREFIX):
            if _length(request) > payloads.LARGEST_JSON:
                return refuse(payloads.too_large(payloads.LARGEST_JSON))
            return _as_json(get_response(request))
        if request.path.startswith("/admin/"):
            if _length(request) > LARGEST_ADMIN_FORM:
                message = _("The file is over 5 MB. Split it into smaller files.")
                return refusal_page(request, Refusal("too_large", message))
        elif _length(request) > LARGEST_FORM:
            return refusal_page(request, payloads.too_large(LARGEST_FORM))
        response = get_response(request)
        if response.status_code == 405 and not response.content:
            message = _("This address only takes a form. Go back and send it again.")
            page = refusal_page(request, Refusal("method_not_allowed", message))
            page["Allow"] = response["Allow"]
            return page
        return response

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
