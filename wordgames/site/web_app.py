"""What browsers and crawlers ask for by themselves, and what makes the site installable."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.core.identity import site_name
from wordgames.site import offline

ICONS = (("app-192", 192, "any"), ("app-512", 512, "any"), ("maskable-512", 512, "maskable"))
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
    """Its text changes with what it keeps, and a browser then takes the new one."""
    plan = offline.plan_for(request) | {
        "icon": static("icons/app-192.png"),
        "nothing": _(
            "No connection, and this browser hasn't the files for playing without one. "
            "They will be fetched when the network is back."
        ),
    }
    context = {"offline": json.dumps(plan)}
    return render(request, "site/service-worker.js", context, "text/javascript; charset=utf-8")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icons/favicon.ico"))
