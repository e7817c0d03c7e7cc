"""What is settled about a connection before Django or a socket sees it."""

from collections import deque
from collections.abc import Awaitable, Callable
from ipaddress import IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from games.api.middleware import LARGEST_ADMIN_FORM
from games.play.live import address_probe
from games.realtime import load
from games.realtime.socket import Socket

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def behind_proxies(application: Application) -> Application:
    """Believes X-Forwarded-For and X-Forwarded-Proto, but only from a trusted proxy."""

    async def wrapped(scope: Scope, receive: Any, send: Any) -> None:
        if scope.get("client") and _is_proxy(scope["client"][0]):
            scope = _as_forwarded(scope)
        await application(scope, receive, send)

    return wrapped


def with_probe(application: Application) -> Application:
    """Answers the site's question to itself, and notes the visitors who come by its address."""
    public = urlsplit(settings.SITE_URL).netloc.lower()

    async def wrapped(scope: Scope, receive: Any, send: Any) -> None:
        async def receive_and_note() -> Any:
            event = await receive()
            if not event["type"].endswith("disconnect"):
                address_probe.note_visitor()
            return event

        if scope["type"] == "http" and scope["path"] == address_probe.PATH:
            headers = [(b"cache-control", b"no-store")]
            await send({"type": "http.response.start", "status": 204, "headers": headers})
            await send({"type": "http.response.body"})
        elif public and [host.lower() for host in _values(scope, b"host")] == [public]:
            # A health check may give that name too, without coming through the proxy.
            is_watcher = scope["path"] in ("/healthz", "/metrics")
            await application(scope, receive if is_watcher else receive_and_note, send)
        else:
            await application(scope, receive, send)

    return wrapped


def watched(application: Application) -> Application:
    """Daphne runs nothing of ours on its loop until somebody connects."""

    async def wrapped(scope: Scope, receive: Any, send: Any) -> None:
        load.watch(Socket.everyone.__len__)
        await application(scope, receive, send)

    return wrapped


def with_known_length(application: Application) -> Application:
    """Gives a chunked body its Content-Length, which is what the limits on size look at."""

    async def wrapped(scope: Scope, receive: Any, send: Any) -> None:
        if not _values(scope, b"transfer-encoding"):
            return await application(scope, receive, send)
        events: deque[Scope] = deque()
        length = 0
        while length <= LARGEST_ADMIN_FORM and (not events or events[-1].get("more_body")):
            events.append(await receive())
            length += len(events[-1].get("body", b""))

        async def receive_again() -> Scope:
            return events.popleft() if events else await receive()

        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        headers.append((b"content-length", str(length).encode()))
        return await application({**scope, "headers": headers}, receive_again, send)

    return wrapped


def _as_forwarded(scope: Scope) -> Scope:
    address = scope["client"][0]
    # Each proxy adds its caller on the right. Beyond the last of ours, the caller wrote the rest.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        try:
            address = str(ip_address(hop))
        except ValueError:
            break
        if not _is_proxy(address):
            break
    forwarded = {**scope, "client": [address, 0]}
    if _values(scope, b"x-forwarded-proto")[-1:] in (["https"], ["wss"]):
        forwarded["scheme"] = "https" if scope["type"] == "http" else "wss"
    return forwarded


def _is_proxy(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _values(scope: Scope, name: bytes) -> list[str]:
    lines = [value.decode("latin-1") for key, value in scope["headers"] if key == name]
    return [part.strip() for line in lines for part in line.split(",")]
