from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY, player
from games.api.schemas import Body, answers
from games.core.origins import origin_of
from games.notifications import actions, choosing, queries
from games.notifications.kinds import NotificationKind
from games.notifications.models import LONGEST_ENDPOINT, DeliverySettings
from games.notifications.sending import keys
from games.rules.base import Json

router = Router(tags=["notifications"])

LARGEST_ID = 2**62
KindName = Annotated[str, Field(json_schema_extra={"enum": list(NotificationKind.values)})]


class Notification(BaseModel):
    id: int
    kind: KindName
    text: str
    url: str
    read: bool
    at: str


class Notifications(BaseModel):
    items: list[Notification]
    unread: int
    next: str | None


class Reading(Body):
    ids: list[Annotated[int, Field(ge=0, le=LARGEST_ID)]] | None = Field(None, max_length=500)


ALL = Reading(ids=None)


class NotificationSettings(Body):
    push: list[KindName] | None = Field(None, description="The kinds for subscribed browsers")
    mail: list[KindName] | None = Field(None, description="The kinds for a confirmed address")
    quiet_hours: bool | None = Field(None, description="Send nothing from 22:00 to 08:00")
    time_zone: str | None = None


class PushKey(BaseModel):
    key: str


class Endpoint(BaseModel, strict=True):
    """Browsers add fields of their own."""

    endpoint: str = Field(max_length=LONGEST_ENDPOINT)


class BrowserKeys(BaseModel, strict=True):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_=+/-]{1,100}$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_=+/-]{1,100}$")


class Subscription(Endpoint):
    keys: BrowserKeys
    time_zone: str | None = Field(None, description="The player's, for quiet hours")


@router.get("/notifications", response=answers({200: Notifications}))
def list_notifications(
    request: HttpRequest, before: int | None = Query(None, ge=1, le=LARGEST_ID)
) -> Json:
    """The caller's notifications, newest first."""
    user = player(request)
    page = queries.page(user, before)
    return {
        "items": [each.as_json() | {"url": origin_of(request) + each.url} for each in page.items],
        "unread": queries.unread(user),
        "next": page.next_before and request.build_absolute_uri(f"?before={page.next_before}"),
    }


@router.post("/notifications/read", response=answers({204: None}))
def read_notifications(request: HttpRequest, body: Reading = ALL) -> Status:
    """Mark these as read, or all if `ids` is left out."""
    actions.read(player(request), body.ids)
    return Status(204, None)


def _settings(delivery: DeliverySettings) -> NotificationSettings:
    return NotificationSettings(
        push=delivery.pushed,
        mail=delivery.mailed,
        quiet_hours=delivery.quiet_hours,
        time_zone=delivery.time_zone or None,
    )


@router.get("/notifications/settings", response=answers({200: NotificationSettings}))
def read_notification_settings(request: HttpRequest) -> NotificationSettings:
    """What is pushed and mailed to the caller, and when."""
    return _settings(queries.delivery_of(player(request)))


@router.put("/notifications/settings", response=answers({200: NotificationSettings}))
def save_notification_settings(
    request: HttpRequest, body: NotificationSettings
) -> NotificationSettings:
    """Change those settings that are given."""
    return _settings(choosing.choose(request, player(request), **body.model_dump()))


@router.get("/push/key", response=answers({200: PushKey}), auth=ANYBODY)
def read_push_key(request: HttpRequest) -> Json:
    """The site's public key, for a browser's `applicationServerKey`."""
    return {"key": keys.public_key()}


@router.put("/push/subscriptions", response=answers({204: None}))
def subscribe(request: HttpRequest, body: Subscription) -> Status:
    """Send push to this browser, until the session or the token that asks ends."""
    given = body.keys.model_dump()
    choosing.subscribe(request, player(request), body.endpoint, given, body.time_zone)
    return Status(204, None)


@router.delete("/push/subscriptions", response=answers({204: None}))
def unsubscribe(request: HttpRequest, body: Endpoint) -> Status:
    """Stop sending push to this browser."""
    choosing.unsubscribe(player(request), body.endpoint)
    return Status(204, None)
