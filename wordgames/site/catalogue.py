"""The scripts' translations, at an address that changes whenever they do."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog


@cache
def _script(language: str) -> tuple[bytes, str]:
    """The catalogue and its version."""
    with translation.override(language):
        content = JavaScriptCatalog().get(HttpRequest(), packages="wordgames").content
    return content, sha256(content).hexdigest()[:12]


def url() -> str:
    active = translation.get_language() or settings.LANGUAGE_CODE
    language = translation.get_supported_language_variant(active)
    return reverse("catalogue", args=[language, _script(language)[1]])


@require_safe
def catalogue(request: HttpRequest, language: str, version: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    content, current = _script(language)
    # During a release, an older process may be asked for the newer one's version.
    keep = "max-age=31536000, immutable" if version == current else "no-store"
    return HttpResponse(content, "text/javascript; charset=utf-8", headers={"Cache-Control": keep})
