from typing import Any

from accounts import signals
from accounts.models import User
from games.dictionary.models import Upload
from games.rules.base import Json

REPORTS, UPLOADS = "dictionary.Report.reporters", "dictionary.Upload.editor"
CHANGES = "dictionary.Change.editor"

signals.leaves(signals.merged, UPLOADS, CHANGES)  # A guest can't edit.
signals.leaves(signals.banned, REPORTS, UPLOADS, CHANGES)
signals.leaves(signals.erased, CHANGES)  # The dictionary's history stays whole.


@signals.answers(signals.merged, REPORTS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    user.word_reports.add(*guest.word_reports.all())
    guest.word_reports.clear()


@signals.answers(signals.erased, REPORTS, UPLOADS)
def erase(user: User, **signal: Any) -> None:
    user.word_reports.clear()
    Upload.objects.filter(editor=user).delete()


@signals.exports
def export(user: User) -> Json:
    return {"word_reports": list(user.word_reports.values("word", "verdict", "status"))}
