"""Editors' decisions: making them, recording them and undoing them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refusal
from games.dictionary import lexicon, queries
from games.dictionary.actions.table import lock_revision, refresh_words
from games.dictionary.lists import Standing
from games.dictionary.models import Change, Decision, Edit, ListName, RefusedWord, Report
from games.dictionary.queries import Plan, batches

_BATCH = 1000


class Decided(NamedTuple):
    plan: Plan
    change: Change | None
    """None if every decision had been made before."""


class Undone(NamedTuple):
    change: Change
    overtaken: list[str]
    """The words that were left alone, because someone has decided otherwise since."""


@transaction.atomic
def decide(
    editor: User | None,
    spellings: Iterable[str],
    list_name: str,
    allowed: bool | None,
    origin: str = Change.Origin.ADMIN,
) -> Decided:
    """Allows or bans words on a list, or with None leaves them to the build again.

    A decision is kept even where the build agrees with it, since the next build may not.
    """
    lock_revision()
    plan = queries.plan(spellings, list_name, allowed)
    return Decided(plan, _apply(editor, origin, plan.edits) if plan.edits else None)


@transaction.atomic
def undo(editor: User | None, change: Change) -> Undone:
    """Puts back the decisions that a change replaced, as a change of its own."""
    lock_revision()
    if Change.objects.filter(undoes=change).exists():
        raise Refusal("bad_request", _("This change has already been undone."))
    edits = list(change.edits.order_by("pk"))
    decisions = queries.decisions_on({edit.word for edit in edits})
    reverse, overtaken = [], []
    for edit in edits:
        if decisions[edit.word].get(edit.list_name) == edit.after:
            edit.pk, edit.before, edit.after = None, edit.after, edit.before
            reverse.append(edit)
        else:
            overtaken.append(edit.spelling)
    if not reverse:
        raise Refusal("bad_request", _("Nothing to undo: later changes have replaced this one."))
    change.reports.update(status=Report.Status.OPEN, change=None, closed_at=None, closed_by="")
    return Undone(_apply(editor, Change.Origin.UNDO, reverse, undoes=change), overtaken)


def _apply(
    editor: User | None, origin: str, edits: list[Edit], undoes: Change | None = None
) -> Change:
    change = Change.objects.create(
        editor=editor,
        editor_name=editor.get_username() if editor else "",
        origin=origin,
        undoes=undoes,
        size=len(edits),
    )
    for edit in edits:
        edit.change = change
    Edit.objects.bulk_create(edits, _BATCH)
    for name in ListName:
        for batch in batches(
            [e.word for e in edits if e.list_name == name and e.before is not None]
        ):
            Decision.objects.filter(list_name=name, word__in=batch).delete()
    Decision.objects.bulk_create(
        (
            Decision(word=e.word, spelling=e.spelling, list_name=e.list_name, allowed=e.after)
            for e in edits
            if e.after is not None
        ),
        _BATCH,
    )
    _settle(change, refresh_words({edit.word: edit.spelling for edit in edits}))
    revision = lock_revision()
    revision.stamp = uuid4()
    revision.save()
    # Now for the rest of this transaction, and again for threads that looked before the commit.
    lexicon.expire()
    transaction.on_commit(lexicon.expire)
    return change


def _settle(change: Change, standings: Mapping[str, Standing]) -> None:
    """Closes the reports that the change has granted, and drops the tallies that it has ended."""
    for name in (ListName.NOUNS, ListName.GUESSES):
        for batch in batches(standings):
            listed = [word for word in batch if standings[word].on(name)]
            unlisted = [word for word in batch if not standings[word].on(name)]
            RefusedWord.objects.filter(list_name=name, word__in=listed).delete()
            for verdict, words in ((Report.Verdict.GOOD, listed), (Report.Verdict.BAD, unlisted)):
                Report.objects.filter(
                    status=Report.Status.OPEN, list_name=name, verdict=verdict, word__in=words
                ).update(
                    status=Report.Status.ACCEPTED,
                    change=change,
                    closed_at=change.made_at,
                    closed_by=change.editor_name,
                )
