"""E-mail: at most one message an hour for a player, with everything in it."""

import logging
import re
import smtplib
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import ngettext

from games.core.identity import sender
from games.core.sql import release_connection
from games.notifications import choosing, queries, quiet_hours
from games.notifications.models import DeliverySettings, Notification
from games.notifications.sending import common

logger = logging.getLogger(__name__)

BETWEEN_MESSAGES = timedelta(hours=1)
# Each step of SMTP has its own timeout.
LEASE = 2 * common.LEASE
MOST_LINES = 50


def send_due() -> int:
    """To one player. Returns 0 once nobody has mail due."""
    now = timezone.now()
    first = Notification.objects.filter(mail_at__lte=now).order_by("mail_at").first()
    if first is None:
        return 0
    delivery = queries.delivery_of(first.user)
    waiting = first.user.notifications.filter(mail_at__isnull=False)
    allowed_at = quiet_hours.next_allowed(delivery, max(now, delivery.mail_after or now))
    if allowed_at > now:
        waiting.filter(mail_at__lt=allowed_at).update(mail_at=allowed_at)
        return 1
    row = DeliverySettings.objects.filter(pk=delivery.pk)
    if not row.filter(mail_after=delivery.mail_after).update(mail_after=now + LEASE):
        waiting.filter(pk=first.pk).update(mail_at=now + common.FIRST_PAUSE)
        return 1

    claimed = list(waiting.select_related("actor").order_by("pk"))
    news = [each for each in claimed if each.kind in delivery.mailed and common.is_still_news(each)]
    address = queries.confirmed_address(delivery.user) if delivery.user.is_active else None
    sent = waiting.filter(pk__in=[each.pk for each in claimed])
    if not (news and address):
        sent.update(mail_at=None)
        row.update(mail_after=delivery.mail_after)
    elif _deliver(_compose(delivery, address, news)):
        sent.update(mail_at=None)
        row.update(mail_after=timezone.now() + BETWEEN_MESSAGES, mail_failures=0)
    else:
        _try_later(delivery, timezone.now() + common.pause_after(delivery.mail_failures))
    return 1


def _try_later(delivery: DeliverySettings, at: datetime) -> None:
    DeliverySettings.objects.filter(pk=delivery.pk).update(
        mail_after=at, mail_failures=delivery.mail_failures + 1
    )
    delivery.user.notifications.filter(mail_at__isnull=False).update(mail_at=at)


def _compose(delivery: DeliverySettings, address: str, news: list[Notification]) -> EmailMessage:
    origin = settings.SITE_URL or delivery.origin
    stop = origin + reverse("unsubscribe", args=[choosing.unsubscribe_key(delivery.user)])
    context = {"news": news[-MOST_LINES:], "origin": origin, "stop": stop}
    with common.in_language_of(delivery):
        count = len(news)
        many = ngettext("%(n)d notification", "%(n)d notifications", count) % {"n": count}
        subject = " ".join((news[0].text if count == 1 else many).split())
        body = render_to_string("notifications/mail.txt", context)
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        # The same on a retry, so that a mailbox can drop the copy if the first did get through.
        "Message-ID": f"<news.{news[0].pk}.{news[-1].pk}@{urlsplit(origin).hostname}>",
    }
    return EmailMessage(subject, body, sender(), to=[address], headers=headers)


def _deliver(message: EmailMessage) -> bool:
    """False if it is worth trying again."""
    release_connection()
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        [(code, reason)] = error.recipients.values()
        return _is_final(code, reason)
    except smtplib.SMTPResponseException as error:  # At any other stage, from the greeting on.
        return _is_final(error.smtp_code, error.smtp_error)
    except OSError as error:
        logger.warning("Could not send mail: %r", error)
        return False
    except ValueError as error:
        logger.warning("Gave up a message that can't be written: %s", _unaddressed(str(error)))
    return True


def _is_final(code: int, reason: bytes | str) -> bool:
    """In SMTP, 4xx asks for another try and 5xx forbids one."""
    text = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
    is_final = 500 <= code < 600
    what = "refused a message for good" if is_final else "put a message off"
    logger.warning("The mail server %s: %d %r", what, code, _unaddressed(text))
    return is_final


def _unaddressed(text: str) -> str:
    """Servers quote the player's address, which doesn't belong in a log."""
    return re.sub(r"\S+@\S+", "***", text)
