"""Writes a change down, whole or not at all.

On SQLite every move waits while anybody writes. So a change is planned and staged first, and the
lock is taken only to copy it in, provided that no other editor has changed anything meanwhile.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Protocol, TypeVar
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import Q

from accounts.models import User
from games.dictionary import lexicon
from games.dictionary.actions.bulk import run, staged
from games.dictionary.actions.table import copy_staged_words, lock_revision, staged_words
from games.dictionary.actions.telling import tell_reporters
from games.dictionary.models import (
    Change,
    Decision,
    Edit,
    RefusedWord,
    Report,
    Revision,
)
from games.dictionary.overruling import Decisions
from games.dictionary.queries import Step, decisions_on, each_with_decisions

_TRIES_UNLOCKED = 3


class _Planned(Protocol):
    @property
    def steps(self) -> list[Step]: ...


P = TypeVar("P", bound=_Planned)


class _Outdated(Exception):
    """The decisions have changed since the plan was made."""


def record(
    editor: User | None, origin: str, make_plan: Callable[[], P], undoes: Change | None = None
) -> tuple[P, Change | None]:
    """There is no change if the plan has no steps."""

    def attempt() -> tuple[P, Change | None]:
        stamp = Revision.objects.values_list("stamp", flat=True).first()
        plan = make_plan()
        if not plan.steps:
            return plan, None
        name = editor.get_username() if editor else ""
        undone = undoes.pk if undoes else None
        change = Change(editor=editor, editor_name=name, origin=origin, undoes_id=undone)
        _apply(change, plan.steps, stamp)
        return plan, change

    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        for _try in range(_TRIES_UNLOCKED):
            try:
                return attempt()
            except _Outdated:
                continue
    with lexicon.changing(), transaction.atomic():
        lock_revision()
        return attempt()


def _apply(change: Change, steps: list[Step], stamp: UUID | None) -> None:
    steps = sorted(steps)  # indexes fill faster in order
    with (
        staged("staged_edits", Edit, " ".join(Step._fields), steps),
        staged_words(_outcomes(steps)),
        lexicon.changing(),
        transaction.atomic(),
    ):
        revision = lock_revision()
        if revision.stamp != stamp:
            raise _Outdated
        change.size = len(steps)
        change.save()
        _copy_staged_edits(change)
        copy_staged_words()
        _settle(change)
        revision.stamp = uuid4()
        revision.save()


def _outcomes(steps: list[Step]) -> Iterator[tuple[str, str, Decisions]]:
    """Each word with its spelling, and its decisions once these sorted steps are made."""
    known = each_with_decisions([word for word, _steps in groupby(steps, attrgetter("word"))])
    for (word, group), (_word, before) in zip(
        groupby(steps, attrgetter("word")), known, strict=True
    ):
        own = list(group)
        wanted = {**before, **{step.list_name: step.after for step in own}}
        yield word, own[-1].spelling, {name: on for name, on in wanted.items() if on is not None}


def _copy_staged_edits(change: Change) -> None:
    edits, decisions = Edit._meta.db_table, Decision._meta.db_table
    run(
        f"""INSERT INTO {edits} (change_id, word, spelling, list_name, "before", "after")
        SELECT %s, * FROM staged_edits""",
        change.pk,
    )
    run(
        f"""DELETE FROM {decisions} WHERE (word, list_name) IN
        (SELECT word, list_name FROM staged_edits WHERE "before" IS NOT NULL)"""
    )
    run(
        f"""INSERT INTO {decisions} (word, spelling, list_name, allowed)
        SELECT word, spelling, list_name, "after" FROM staged_edits WHERE "after" IS NOT NULL"""
    )


def _settle(change: Change) -> None:
    """Closes the reports that the change has granted, and drops the tallies that it has ended.

    An undoing opens again the reports that it has taken back.
    """
    changed = Q(word__in=change.edits.values("word"))
    if change.undoes_id:
        Report.objects.filter(changed, change=change.undoes_id).update(
            status=Report.Status.OPEN, change=None, closed_at=None, closed_by=""
        )
    tallies = list(RefusedWord.objects.filter(changed))
    reports = list(Report.objects.filter(changed, status=Report.Status.OPEN))
    built = lexicon.built_lists()
    decisions = decisions_on({row.word for row in tallies} | {row.word for row in reports})

    def is_listed(row: RefusedWord | Report) -> bool:
        return built.standing(row.word, decisions[row.word]).on(row.list_name)

    RefusedWord.objects.filter(pk__in=[row.pk for row in tallies if is_listed(row)]).delete()
    granted = [row.pk for row in reports if is_listed(row) == (row.verdict == Report.Verdict.GOOD)]
    answered = Report.objects.filter(pk__in=granted)
    for report in answered:
        tell_reporters(report, Report.Status.ACCEPTED)
    answered.update(
        status=Report.Status.ACCEPTED,
        change=change,
        closed_at=change.made_at,
        closed_by=change.editor_name,
    )
