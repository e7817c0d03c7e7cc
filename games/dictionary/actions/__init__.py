"""Everything that writes to the dictionary's tables."""

from games.dictionary.actions.decisions import decide, undo
from games.dictionary.actions.glossing import restore_meaning, set_meaning
from games.dictionary.actions.preparation import EDITORS_GROUP, prepare
from games.dictionary.actions.reports import (
    accept_reports,
    reject_reports,
    report_word,
    unmake_reported_secrets,
)
from games.dictionary.actions.tally import allow_refusals, dismiss_refusals, tally_refusal
from games.dictionary.actions.uploads import import_upload, keep_upload

__all__ = [
    "EDITORS_GROUP",
    "accept_reports",
    "allow_refusals",
    "decide",
    "dismiss_refusals",
    "import_upload",
    "keep_upload",
    "prepare",
    "reject_reports",
    "report_word",
    "restore_meaning",
    "set_meaning",
    "tally_refusal",
    "undo",
    "unmake_reported_secrets",
]
