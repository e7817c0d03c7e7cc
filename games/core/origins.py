from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def origin_of(request: HttpRequest) -> str:
    """The site's address as this caller knows it, such as https://example.org."""
    return f"{request.scheme}://{request.get_host()}"


def shared_origin(request: HttpRequest) -> str:
    """The site's address for a link that another device will open, where loopback is no use."""
    own = origin_of(request)
    return (is_loopback(own) and (settings.SITE_URL or settings.NETWORK_URL)) or own


def is_loopback(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


def redirect_back(request: HttpRequest) -> HttpResponseRedirect:
    """To the form's `next`, if that is on this site, and otherwise home."""
    back = request.POST.get("next", "")
    is_ours = back.isprintable() and url_has_allowed_host_and_scheme(back, request.get_host())
    return HttpResponseRedirect(back if is_ours else "/")
