"""What browsers and crawlers ask for by themselves, and what makes the site installable."""

import json
import re
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.core.identity import site_name

ICONS = (("app-192", 192, "any"), ("app-512", 512, "any"), ("maskable-512", 512, "maskable"))
FONTS = ("fonts/nunito-cyrillic.woff2", "fonts/nunito-latin.woff2")
PAGE_COLOUR = "#f6f1e7"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    # A browser sends no cookies for a manifest, so the page names its language in the link.
    if (language := request.GET.get("language")) not in dict(settings.LANGUAGES):
        language = translation.get_language()
    with translation.override(language):
        content = {
            "id": "/",
            "start_url": "/",
            "scope": "/",
            "name": site_name(),
            "short_name": site_name(),
            "description": _("Two games for people who love words"),
            "lang": language,
            "display": "standalone",
            "background_color": PAGE_COLOUR,
            "theme_color": PAGE_COLOUR,
            "categories": ["games"],
            "icons": [
                {
                    "src": static(f"icons/{name}.png"),
                    "sizes": f"{size}x{size}",
                    "type": "image/png",
                    "purpose": purpose,
                }
                for name, size, purpose in ICONS
            ],
        }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True, private=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes whenever the offline page does: with a release, a language or a theme."""
    page = render_to_string("site/offline.html", request=request)
    files = set(re.findall(rf'"({settings.STATIC_URL}[^"]+)"', page)) | set(map(static, FONTS))
    offline = {
        "version": sha256(page.encode()).hexdigest()[:12],
        "page": reverse("offline"),
        "files": sorted(files),
        "icon": static("icons/app-192.png"),
    }
    context = {"offline": json.dumps(offline)}
    return render(request, "site/service-worker.js", context, "text/javascript; charset=utf-8")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icons/favicon.ico"))
