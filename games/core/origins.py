from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def origin_of(request: HttpRequest) -> str:
    """The site's address as this caller knows it, such as https://example.org."""
    return f"{request.scheme}://{request.get_host()}"


def shared_origin(request: HttpRequest) -> str:
    """The site's address for a link that another device will open, where loopback is no use."""
    host = urlsplit(origin_of(request)).hostname or ""
    is_local = host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")
    return (is_local and (settings.SITE_URL or settings.NETWORK_URL)) or origin_of(request)
