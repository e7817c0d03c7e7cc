"""For accounts, and for Django's and allauth's own tables."""

from django.contrib.sessions.models import Session

from games.downtime import answers
from games.downtime.models import Outage

answers.records(
    "account.EmailConfirmation.created",
    "account.EmailConfirmation.sent",
    "accounts.Token.created_at",
    "accounts.User.date_joined",
    "accounts.User.last_login",
    "admin.LogEntry.action_time",
)


@answers.moves("sessions.Session.expire_date")
def move_sessions(outage: Outage) -> None:
    outage.move(Session.objects.all(), "expire_date")
