from typing import Any

from accounts import signals
from accounts.models import User
from games.guestbook.models import Entry
from games.rules.base import Json

KEY = "guestbook.Entry.author"

signals.leaves(signals.merged, KEY)  # A guest can't write.
signals.leaves(signals.banned, KEY)  # A moderator hides entries one by one.


@signals.answers(signals.erased, KEY)
def erase(user: User, **signal: Any) -> None:
    Entry.objects.filter(author=user).delete()


@signals.exports
def export(user: User) -> Json:
    return {"guest_book": list(Entry.objects.filter(author=user).values("text", "written_at"))}
