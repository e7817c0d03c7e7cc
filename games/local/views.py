import gzip

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts import visitors
from games.core import limits
from games.core.digests import caching
from games.dictionary import reasons
from games.local import pack
from games.play.kinds import KINDS, refusals
from games.rules.base import Json


@require_safe
@never_cache
def game(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, KINDS[kind].template, game_context(kind))


def game_context(kind: str) -> Json:
    """The usual page, around a game that its script will find on the device."""
    opponents = [
        {
            "id": each.id,
            "level": each.level,
            "name": str(each.name),
            "portrait": static(each.portrait),
        }
        for each in pack.OPPONENTS
    ]
    sentences = refusals.sentences() | reasons.sentences()
    return {
        "kind": KINDS[kind],
        "page_title": KINDS[kind].title,
        "page_picture": kind,
        "has_hints": True,
        "snapshot": {"seat": 0, "players": [None] * KINDS[kind].rules.seats},
        "local": {
            "kind": kind,
            "words": pack.current().url,
            "opponents": opponents if kind == "slovoboy" else [],
            "sentences": sentences,
        },
    }


@require_safe
def words(request: HttpRequest, version: str) -> HttpResponse:
    limits.check_rate("lists", limits.address(request))
    content, digest = pack.current()
    headers = caching(version == digest.version) | {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    return HttpResponse(content, "application/json", headers=headers)


@require_safe
@never_cache
@ensure_csrf_cookie
def identity(request: HttpRequest) -> HttpResponse:
    """Whose games a page may send. One that the device has kept doesn't know."""
    return JsonResponse(visitors.identity(request))
