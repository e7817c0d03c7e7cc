"""Players' reports of words, and the editors' answers."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.dictionary.actions.decisions import Decided, decide
from games.dictionary.actions.telling import tell_reporters
from games.dictionary.models import Change, ListName, RefusedWord, Report
from games.dictionary.morphology import plain
from games.dictionary.reasons import why_misshapen
from games.dictionary.shapes import fits_guesses
from games.dictionary.spelling import spelled


def report_word(user: User, word: str, list_name: str, verdict: str) -> None:
    """Tells the editors that a refused word is `good`, or that an accepted one is `bad`.

    A person counts once for a word. Someone new puts a rejected report back in the queue.
    """
    if list_name not in (ListName.NOUNS, ListName.GUESSES) or verdict not in Report.Verdict.values:
        raise Refusal(
            "bad_request", _("The list is “nouns” or “guesses”, and the verdict “good” or “bad”.")
        )
    spelling = spelled(word)
    word = plain(spelling)
    if misshapen := why_misshapen(word, list_name):
        raise Refusal("bad_request", misshapen)
    words = lexicon.current()
    listed = words.playing(word).on(list_name)
    if not listed and list_name == ListName.GUESSES and not fits_guesses(word):
        _require_refusal(word)
    if listed and verdict == Report.Verdict.GOOD:
        raise Refusal("bad_request", _("This word is in the dictionary now. Try playing it."))
    if not listed and verdict == Report.Verdict.BAD:
        raise Refusal("bad_request", _("This word is already out of the dictionary."))
    with transaction.atomic():
        report, _created = Report.objects.select_for_update().get_or_create(
            word=word,
            list_name=list_name,
            verdict=verdict,
            defaults={"spelling": words.spelling(word) if listed else spelling},
        )
        if not report.reporters.filter(pk=user.pk).exists():
            report.reporters.add(user)
            report.count += 1
        elif report.status != Report.Status.ACCEPTED:  # accepted once, and since reversed
            return
        report.status, report.reported_at = Report.Status.OPEN, timezone.now()
        report.save()


def _require_refusal(word: str) -> None:
    """A guess has five letters, unless a game with a longer or shorter word has refused it."""
    if not RefusedWord.objects.filter(word=word, list_name=ListName.GUESSES).exists():
        raise Refusal("bad_request", _("No game has refused this guess. Try playing it."))


@transaction.atomic
def accept_reports(editor: User, reports: QuerySet[Report]) -> list[Decided]:
    """Does what the reports ask."""
    wishes = defaultdict(list)
    for report in reports.exclude(status=Report.Status.ACCEPTED):
        wishes[report.list_name, report.verdict == Report.Verdict.GOOD].append(report)
    decisions = []
    for (list_name, allowed), alike in wishes.items():
        spellings = [report.spelling for report in alike]
        decided = decide(editor, spellings, list_name, allowed, Change.Origin.REPORT)
        _close(editor, alike, Report.Status.ACCEPTED, decided.change)
        decisions.append(decided)
    return decisions


@transaction.atomic
def unmake_reported_secrets(editor: User, reports: QuerySet[Report]) -> Decided:
    """The milder way to accept reports of bad words: they stay playable, but are never secrets."""
    secrets = set(lexicon.current().lists.secrets)
    waiting = reports.filter(status=Report.Status.OPEN, verdict=Report.Verdict.BAD)
    unfair = [report for report in waiting if report.word in secrets]
    spellings = [report.spelling for report in unfair]
    decided = decide(editor, spellings, ListName.SECRETS, False, Change.Origin.REPORT)
    _close(editor, unfair, Report.Status.ACCEPTED, decided.change)
    return decided


@transaction.atomic
def reject_reports(editor: User, reports: QuerySet[Report]) -> int:
    """Closes those that are waiting, and returns their number. The lists stay as they are."""
    waiting = list(reports.filter(status=Report.Status.OPEN))
    _close(editor, waiting, Report.Status.REJECTED, None)
    return len(waiting)


def _close(editor: User, reports: Iterable[Report], status: str, change: Change | None) -> None:
    for report in reports:
        Report.objects.filter(pk=report.pk).update(
            status=status, change=change, closed_at=timezone.now(), closed_by=editor.get_username()
        )
        tell_reporters(report, status)
