"""Keeps the editors' table of words in step with the build and the decisions."""

from collections.abc import Mapping

from django.db import connection

from games.dictionary import lexicon
from games.dictionary.built import Built
from games.dictionary.lists import BuiltLists, Decisions, Standing
from games.dictionary.models import Decision, Revision, Word
from games.dictionary.queries import batches, decisions_on

_Row = tuple[str, str, bool, bool, bool, str, float]
# Plain SQL, because it fills the table five times as fast as bulk_create.
_UPSERT = f"""
    INSERT INTO {Word._meta.db_table} (word, spelling, noun, guess, secret, source, frequency)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (word) DO UPDATE SET spelling = excluded.spelling, noun = excluded.noun,
        guess = excluded.guess, secret = excluded.secret, source = excluded.source
"""


def lock_revision() -> Revision:
    """Makes writers take turns, until the transaction ends."""
    return Revision.objects.select_for_update().get_or_create(pk=1)[0]


def fill_words(build: Built) -> None:
    built = BuiltLists(build)
    frequencies = {
        **dict.fromkeys(built.faults, 0.0),
        **dict(zip(build["guesses"], build["guess_frequencies"], strict=True)),
        **dict(zip(build["nouns"], build["noun_frequencies"], strict=True)),
    }
    decided = dict(Decision.objects.values_list("word", "spelling"))
    decisions = decisions_on(decided)
    Word.objects.all().delete()
    _write(
        [
            _row(built, word, decided.get(word, word), decisions.get(word, {}), frequency)
            for word, frequency in sorted((dict.fromkeys(decided, 0.0) | frequencies).items())
        ]
    )


def refresh_words(spellings: Mapping[str, str]) -> dict[str, Standing]:
    """Brings these words' rows up to date with their decisions, and says where each now stands."""
    built = lexicon.built_lists()
    decisions = decisions_on(spellings)
    gone = {w for w in spellings if not (decisions[w] or built.lists_word(w) or w in built.faults)}
    for batch in batches(gone):
        Word.objects.filter(word__in=batch).delete()
    _write([_row(built, w, spellings[w], decisions[w], 0) for w in spellings if w not in gone])
    return {word: built.standing(word, decisions[word]) for word in spellings}


def _row(built: BuiltLists, word: str, typed: str, decisions: Decisions, frequency: float) -> _Row:
    if decisions:
        source = Word.Source.EDITORS
    elif word in built.added or word in built.faults:
        source = Word.Source.CORRECTIONS
    else:
        source = Word.Source.TAGS
    spelling = built.spellings.get(word, word) if built.lists_word(word) else typed
    return (word, spelling, *built.standing(word, decisions), str(source), frequency)


def _write(rows: list[_Row]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(_UPSERT, rows)
