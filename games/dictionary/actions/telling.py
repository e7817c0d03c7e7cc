from django.db.models import Exists, OuterRef

from games.dictionary.models import Report
from games.notifications.actions import notify
from games.notifications.kinds import NotificationKind
from games.notifications.models import Notification


def tell_reporters(report: Report, status: str) -> None:
    """A report that somebody new has reopened is no news to those who have heard the same."""
    done = "added" if report.verdict == Report.Verdict.GOOD else "removed"
    data = {
        "what": done if status == Report.Status.ACCEPTED else "unchanged",
        "word": report.spelling,
    }
    url = f"/notifications#word-{report.pk}"
    told = Notification.objects.filter(url=url, user=OuterRef("pk"), data__what=data["what"])
    for reporter in report.reporters.filter(~Exists(told)):
        notify(reporter, NotificationKind.WORD_DECIDED, data, url=url)
