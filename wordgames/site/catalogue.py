"""The scripts' translations, at an address that changes whenever they do."""

from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.core.digests import Digest, caching


@cache
def script(language: str) -> tuple[bytes, Digest]:
    with translation.override(language):
        content = JavaScriptCatalog().get(HttpRequest(), packages="wordgames").content
    return content, Digest.of(content)


def url() -> str:
    active = translation.get_language() or settings.LANGUAGE_CODE
    language = translation.get_supported_language_variant(active)
    return reverse("catalogue", args=[language, script(language)[1].version])


@require_safe
def catalogue(request: HttpRequest, language: str, version: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    content, digest = script(language)
    headers = caching(version == digest.version)
    return HttpResponse(content, "text/javascript; charset=utf-8", headers=headers)
