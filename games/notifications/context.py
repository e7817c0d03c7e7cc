from typing import Any

from django.http import HttpRequest

from games.notifications.choosing import DEVICE
from games.notifications.models import Subscription


def device(request: HttpRequest) -> dict[str, Any]:
    """Whether this session takes push. The browser alone can't tell: its subscription may be the
    last player's."""
    name = request.session.get(DEVICE) if hasattr(request, "session") else None
    return {"takes_push": lambda: name and Subscription.objects.filter(device=name).exists()}
