from django.db import transaction

from accounts.locks import lock_players
from accounts.models import User
from games.core import limits
from games.guestbook.models import Entry


@transaction.atomic
def write(author: User, text: str) -> None:
    lock_players([author.pk])
    latest = Entry.objects.filter(author=author).last()
    if latest and latest.text == text:
        return  # The button was pressed twice.
    limits.check_rate("guestbook", author.pk)
    Entry.objects.create(author=author, text=text)
