"""Editors' decisions: making them and undoing them."""

from collections import defaultdict
from collections.abc import Iterable
from sys import intern
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal
from games.dictionary import queries
from games.dictionary.actions.recording import record
from games.dictionary.models import Change, Edit
from games.dictionary.queries import Plan, Step


class Decided(NamedTuple):
    plan: Plan
    change: Change | None
    """None if every decision had been made before."""


class Undone(NamedTuple):
    change: Change
    overtaken: list[str]
    """The words that were left alone, because someone has decided otherwise since."""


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
    words = list(spellings)
    return Decided(*record(editor, origin, lambda: queries.plan(words, list_name, allowed)))


def undo(editor: User | None, change: Change) -> Undone:
    """Puts back the decisions that a change replaced, as a change of its own."""
    reversal, undoing = record(editor, Change.Origin.UNDO, lambda: _reverse(change), undoes=change)
    return Undone(cast(Change, undoing), reversal.overtaken)


class _Reversal(NamedTuple):
    steps: list[Step]
    overtaken: list[str]


def _reverse(change: Change) -> _Reversal:
    if Change.objects.filter(undoes=change).exists():
        raise Refusal("bad_request", _("This change has already been undone."))
    replaced, reversal = _decided_since(change), _Reversal([], [])
    rows = change.edits.order_by("pk").values_list(*Step._fields)
    for word, spelling, list_name, before, after in rows.iterator():
        if (word, list_name) in replaced:
            reversal.overtaken.append(spelling)
        else:
            if before == after:  # Only its spelling was changed.
                earlier = Edit.objects.filter(word=word, list_name=list_name, change__lt=change)
                spelling = earlier.values_list("spelling", flat=True).order_by("pk").last() or word
            reversal.steps.append(Step(word, spelling, intern(list_name), after, before))
    if not reversal.steps:
        raise Refusal("bad_request", _("Nothing to undo: later changes have replaced this one."))
    return reversal


def _decided_since(change: Change) -> set[tuple[str, str]]:
    """Its words and lists on which a later change stands, even one that decides the same.

    A change and its undoing cancel out.
    """
    later = Edit.objects.filter(change__gt=change, word__in=change.edits.values("word"))
    rows = later.order_by("change").values_list("word", "list_name", "change", "change__undoes")
    standing: dict[tuple[str, str], list[int]] = defaultdict(list)
    for word, list_name, made_by, undoes in rows.iterator():
        changes = standing[word, list_name]
        if changes and changes[-1] == undoes:
            changes.pop()
        else:
            changes.append(made_by)
    return {key for key, changes in standing.items() if changes}
