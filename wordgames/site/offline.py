"""What a device keeps for when there is no network: copies of a few pages, and all that they need.

A copy is drawn without the request, so it can hold nothing about a player. Every address has its
content's hash, so the files of two versions never mix.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import preferences
from accounts.visitors import current_player
from games.core.digests import Digest, caching
from games.local import pack
from games.local.views import game_context
from games.play.kinds import KINDS
from games.rules.base import Json
from wordgames.site import catalogue

FONTS = ("fonts/nunito-cyrillic.woff2", "fonts/nunito-latin.woff2")
PAGES = {
    "/": "site/offline.html",
    **{f"/local/{kind}": KINDS[kind].template for kind in ("slovoboy", "bulls")},
    **{f"/{kind}/lesson": f"play/{kind}_lesson.html" for kind in ("slovoboy", "bulls")},
}


class Look(NamedTuple):
    """The preferences that a copy is drawn with."""

    language: str
    theme: str
    colours: str
    sound: str


def plan_for(request: HttpRequest) -> Json:
    """`pages` gives the copy for each path, and `files` the hash of everything to keep."""
    if settings.DEBUG:  # Files keep their addresses as they are edited.
        return {"pages": {}, "files": {}}
    chosen = preferences.read(request.COOKIES, current_player(request))
    return _plan(
        _look(chosen | {"language": translation.get_language() or ""}), pack.current().digest
    )


def _look(chosen: dict[str, str]) -> Look:
    for name in Look._fields:
        if not chosen.get(name) or chosen[name] not in preferences.CHOICES[name]:
            raise Http404
    return Look(*(chosen[name] for name in Look._fields))


@lru_cache(maxsize=24)
def _plan(look: Look, words: Digest) -> Json:
    pages, statics = {}, set(map(static, FONTS))
    files = {
        pack.current().url: words.integrity,
        catalogue.url(): catalogue.script(look.language)[1].integrity,
    }
    for path in PAGES:
        text = _copy(path, look)
        digest = Digest.of(text.encode())
        query = urlencode({"path": path, **look._asdict()})
        pages[path] = f"{reverse('offline-copy', args=[digest.version])}?{query}"
        files[pages[path]] = digest.integrity
        statics.update(re.findall(rf'"({settings.STATIC_URL}[^"]+)"', text))
    for url in sorted(statics):
        name = url.removeprefix(settings.STATIC_URL)
        file = Path(str(finders.find(name) or staticfiles_storage.path(name)))
        files[url] = Digest.of(file.read_bytes()).integrity
    return {"pages": pages, "files": files}


def _copy(path: str, look: Look) -> str:
    with translation.override(look.language):
        kind = path.removeprefix("/local/")
        context = game_context(kind) if kind in KINDS else {"opponents": pack.OPPONENTS}
        more = {"is_copy": True, "preferences": look._asdict(), "csrf_token": "NOTPROVIDED"}
        return render_to_string(PAGES[path], context | more)


@require_safe
def copy(request: HttpRequest, version: str) -> HttpResponse:
    if (path := request.GET.get("path", "")) not in PAGES:
        raise Http404
    content = _copy(
        path, _look({name: request.GET.get(name, "") for name in Look._fields})
    ).encode()
    return HttpResponse(content, headers=caching(version == Digest.of(content).version))


@require_safe
@never_cache
def hub(request: HttpRequest) -> HttpResponse:
    return render(request, PAGES["/"], {"opponents": pack.OPPONENTS})
