"""Fits django-allauth to our names."""

import logging
import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import check_name, name_key

logger = logging.getLogger(__name__)


def clean_name(text: str, *, owner: User | None = None) -> str:
    """A name that is allowed, and is nobody's but perhaps the owner's. Raises ValidationError."""
    name = unicodedata.normalize("NFC", text.strip())
    check_name(name)
    if User.objects.named(name).exclude(pk=owner.pk if owner else 0).exists():
        raise ValidationError(_("This name, or one that looks like it, is taken. Choose another."))
    return name


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return clean_name(username)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count of failures for all the spellings of a name, and all the site's hosts."""
        return name_key(credentials.get("email", credentials.get("username", "")))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            # An address is optional, so a mail server that is down mustn't stop a sign-up.
            logger.error("Could not send %s: %r", template_prefix, error)
