from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from accounts import tokens
from accounts.adapter import clean_name
from accounts.models import User


class Command(BaseCommand):
    help = "Prints a new API token for a player, creating an ordinary account if there is none."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.named(name).first()
        if user is None:
            try:
                with translation.override("en"):
                    user = User.objects.create_user(clean_name(name))
            except ValidationError as error:
                raise CommandError(error.messages[0]) from None
        if not user.is_active:
            raise CommandError(f"{user.username} is banned.")
        self.stdout.write(tokens.issue(user, "wordgames token"))
