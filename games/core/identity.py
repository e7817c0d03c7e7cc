"""What the site calls itself, and how its owner is reached."""

import re
from email import utils
from typing import NamedTuple
from urllib.parse import quote

from django.conf import settings
from django.utils.translation import gettext as _

_WEB_PAGE = re.compile(r"https?://\S+", re.IGNORECASE)
_MAILBOX = re.compile(r"(?:mailto:)?([^\s@:/]+@[^\s@:/]+)", re.IGNORECASE)


class Contact(NamedTuple):
    text: str
    url: str
    """Empty for what is neither an e-mail address nor a web page."""


def site_name() -> str:
    return _one_line(settings.SITE_NAME) or _("Word games")


def contact() -> Contact | None:
    given = _one_line(settings.CONTACT)
    if _WEB_PAGE.fullmatch(given):
        return Contact(given, given)
    if mailbox := _MAILBOX.fullmatch(given):
        return Contact(mailbox[1], f"mailto:{quote(mailbox[1], safe='@+')}")
    return Contact(given, "") if given else None


def sender() -> str:
    """Mail's From: the owner's name for the site, unless the address has a name already."""
    name, address = utils.parseaddr(settings.DEFAULT_FROM_EMAIL)
    if name or not settings.SITE_NAME:
        return settings.DEFAULT_FROM_EMAIL
    return f'"{utils.quote(site_name())}" <{address}>'


def _one_line(text: str) -> str:
    """A line break would end a mail's header."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
