"""How a player chooses to be told, and the browsers that they have subscribed."""

import base64
import re
import secrets
from collections.abc import Collection
from functools import cache
from zoneinfo import available_timezones

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import tokens
from accounts.models import Token, User
from games.core import limits
from games.core.origins import shared_origin
from games.core.refusals import Refusal
from games.notifications.kinds import NotificationKind
from games.notifications.models import DeliverySettings, Subscription
from games.notifications.sending.keys import lasting_secret

DEVICE = "device"
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+|\[::1\])(?::(\d{1,5}))?/[!-\[\]-~]*", re.IGNORECASE)
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")

time_zones = cache(available_timezones)


def choose(
    request: HttpRequest,
    user: User,
    *,
    push: Collection[str] | None = None,
    mail: Collection[str] | None = None,
    quiet_hours: bool | None = None,
    time_zone: str | None = None,
) -> DeliverySettings:
    """Change those that are given."""
    if unknown := {*(push or ()), *(mail or ())} - set(NotificationKind.values):
        message = _("There is no such kind of notification as “%(kind)s”.")
        raise Refusal("bad_request", message % {"kind": ascii(min(unknown))[1:-1][:40]})
    if time_zone and time_zone not in time_zones():
        raise Refusal("bad_request", _("Name a time zone such as Europe/Moscow."))
    asked = {
        "not_pushed": None
        if push is None
        else [kind for kind in NotificationKind.values if kind not in push],
        "mailed": None
        if mail is None
        else [kind for kind in NotificationKind.values if kind in mail],
        "quiet_hours": quiet_hours,
        "time_zone": time_zone,
        "language": translation.get_language(),
        "origin": shared_origin(request),
    }
    given = {name: value for name, value in asked.items() if value is not None}
    return DeliverySettings.objects.update_or_create(user=user, defaults=given)[0]


def _signer() -> signing.Signer:
    """Mail is kept for years. That of earlier releases was signed with the secret key."""
    key = lasting_secret("unsubscribe")
    return signing.Signer(key=key, salt="unsubscribe", fallback_keys=[settings.SECRET_KEY])


def unsubscribe_key(user: User) -> str:
    return _signer().sign(str(user.pk))


def owner_of(key: str) -> int:
    try:
        return int(_signer().unsign(key))
    except (signing.BadSignature, ValueError):
        raise Refusal("not_found", _("This link is cut short or out of date.")) from None


def stop_mail(user_id: int) -> None:
    DeliverySettings.objects.filter(user=user_id).update(mailed=[])


def is_push_service(endpoint: str) -> bool:
    """The server will call this address, so it must be one that the operator trusts."""
    found = _ENDPOINT.fullmatch(endpoint)
    if not found:
        return False
    host, port = found[1].lower(), found[2] or "443"
    if f"{host}:{port}" in settings.PUSH_HOSTS:
        return True
    is_known = any(
        host.endswith(known) if known.startswith(".") else host == known
        for known in settings.PUSH_HOSTS
    )
    return is_known and (port == "443" or host in _LOOPBACK)


@transaction.atomic
def subscribe(
    request: HttpRequest, user: User, endpoint: str, keys: dict[str, str], time_zone: str | None
) -> None:
    """A browser has one owner, the latest. Past the limit, the player's oldest is dropped."""
    if not is_push_service(endpoint):
        raise Refusal("bad_request", _("That isn't the address of a push service that we know."))
    _check_keys(keys)
    limits.check_rate("subscriptions", user.pk)
    choose(request, user, time_zone=time_zone if time_zone in time_zones() else None)
    token, device = None, ""
    if "Authorization" in request.headers:
        digest = tokens.digest_of(tokens.bearer(request.headers["Authorization"]))
        token = Token.objects.get(digest=digest)
    else:
        device = request.session.setdefault(DEVICE, secrets.token_hex(16))
    Subscription.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    values = {"user": user, "keys": keys, "device": device, "token": token}
    Subscription.objects.update_or_create(endpoint=endpoint, defaults=values)
    spare = user.subscriptions.order_by("-pk")[limits.COUNTS["subscriptions"] :]
    Subscription.objects.filter(pk__in=[each.pk for each in spare]).delete()


def unsubscribe(user: User, endpoint: str) -> None:
    if endpoint.isascii() and endpoint.isprintable():
        user.subscriptions.filter(endpoint=endpoint).delete()


def _check_keys(keys: dict[str, str]) -> None:
    try:
        point, secret = (base64.urlsafe_b64decode(keys[name] + "==") for name in ("p256dh", "auth"))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        are_whole = (len(point), len(secret)) == (65, 16)
    except ValueError:
        are_whole = False
    if not are_whole:
        raise Refusal("bad_request", _("The subscription's keys aren't a browser's."))
