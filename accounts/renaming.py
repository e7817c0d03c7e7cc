"""A guest's own name."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.adapter import clean_name
from accounts.models import User
from accounts.names import LONGEST, check_unofficial
from games.core import limits
from games.core.refusals import Refusal


def rename(guest: User, text: str) -> None:
    if not guest.is_guest or guest.is_pupil:
        raise Refusal("forbidden", _("Only a guest can choose a name here."))
    limits.check_rate("renames", guest.pk)
    try:
        name = clean_name(text, owner=guest)
        check_unofficial(name)
        with transaction.atomic():
            User(pk=guest.pk, username=name).save(update_fields=["username", "name_key"])
    except (ValidationError, IntegrityError) as error:
        if User.objects.named(text).exclude(pk=guest.pk).exists():
            message = _("This name, or one that looks like it, is taken. Choose another.")
            raise Refusal("name_taken", message) from None
        raise Refusal("bad_request", getattr(error, "messages", [str(error)])[0]) from None
    guest.username = name


def adopt(user: User, name: str) -> None:
    """A name that was given elsewhere becomes that of a guest who has none. Many are «Мама», so a
    taken one keeps the guest's number."""
    number = user.username.rpartition("-")[2]
    for text in (name, f"{name[: LONGEST - len(number) - 1]}-{number}"):
        if not (user.has_chosen_name or user.is_pupil):
            with suppress(Refusal):
                rename(user, text)
