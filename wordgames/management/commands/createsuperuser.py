import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    """An address is optional here, but Django asks for one even when it is told not to ask."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"] and not options["email"]:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        super().handle(*args, **options)
