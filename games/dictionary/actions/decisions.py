"""Editors' decisions: making them, recording them and undoing them."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal
from games.dictionary import lexicon, queries
from games.dictionary.actions.bulk import insert
from games.dictionary.actions.table import lock_revision, refresh_words
from games.dictionary.models import Change, Decision, Edit, ListName, RefusedWord, Report, Word
from games.dictionary.queries import Plan, Step, batches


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
    return Decided(plan, _apply(editor, origin, plan.steps) if plan.steps else None)


@transaction.atomic
def undo(editor: User | None, change: Change) -> Undone:
    """Puts back the decisions that a change replaced, as a change of its own."""
    lock_revision()
    if Change.objects.filter(undoes=change).exists():
        raise Refusal("bad_request", _("This change has already been undone."))
    steps = [Step(*row) for row in change.edits.order_by("pk").values_list(*Step._fields)]
    decisions = queries.decisions_on({step.word for step in steps})
    reverse, overtaken = [], []
    for step in steps:
        if decisions[step.word].get(step.list_name) == step.after:
            reverse.append(step._replace(before=step.after, after=step.before))
        else:
            overtaken.append(step.spelling)
    if not reverse:
        raise Refusal("bad_request", _("Nothing to undo: later changes have replaced this one."))
    change.reports.update(status=Report.Status.OPEN, change=None, closed_at=None, closed_by="")
    return Undone(_apply(editor, Change.Origin.UNDO, reverse, undoes=change), overtaken)


def _apply(
    editor: User | None, origin: str, steps: list[Step], undoes: Change | None = None
) -> Change:
    steps = sorted(steps)  # indexes fill faster in order
    change = Change.objects.create(
        editor=editor,
        editor_name=editor.get_username() if editor else "",
        origin=origin,
        undoes=undoes,
        size=len(steps),
    )
    insert(Edit, " ".join(["change_id", *Step._fields]), [(change.pk, *step) for step in steps])
    for name in ListName.values:
        replaced = [s.word for s in steps if s.list_name == name and s.before is not None]
        for batch in batches(replaced):
            Decision.objects.filter(list_name=name, word__in=batch).delete()
    made = [(s.word, s.spelling, s.list_name, s.after) for s in steps if s.after is not None]
    insert(Decision, "word spelling list_name allowed", made)
    refresh_words({step.word: step.spelling for step in steps})
    _settle(change)
    revision = lock_revision()
    revision.stamp = uuid4()
    revision.save()
    # Now for the rest of this transaction, and again for threads that looked before the commit.
    lexicon.expire()
    transaction.on_commit(lexicon.expire)
    return change


def _settle(change: Change) -> None:
    """Closes the reports that the change has granted, and drops the tallies that it has ended."""
    changed = Exists(change.edits.filter(word=OuterRef("word")))
    row = Word.objects.filter(word=OuterRef("word"))
    listed = Q(Exists(row.filter(noun=True)), list_name=ListName.NOUNS) | Q(
        Exists(row.filter(guess=True)), list_name=ListName.GUESSES
    )
    RefusedWord.objects.filter(changed, listed).delete()
    granted = Q(listed, verdict=Report.Verdict.GOOD) | Q(~listed, verdict=Report.Verdict.BAD)
    Report.objects.filter(changed, granted, status=Report.Status.OPEN).update(
        status=Report.Status.ACCEPTED,
        change=change,
        closed_at=change.made_at,
        closed_by=change.editor_name,
    )
