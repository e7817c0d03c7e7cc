"""Keeps the editors' table of words in step with the build and the decisions."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager

from games.dictionary import lexicon
from games.dictionary.actions.bulk import insert, run, staged
from games.dictionary.building.output import Built
from games.dictionary.models import Decision, Revision, Word
from games.dictionary.overruling import BuiltLists, Decisions
from games.dictionary.queries import decisions_on

_Row = tuple[str, str, bool, bool, bool, str, float]
_COLUMNS = "word spelling noun guess secret source frequency"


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
    Word.objects.all().delete()
    rows = (_row(built, word, word, {}, frequencies[word]) for word in sorted(frequencies))
    insert(Word, _COLUMNS, rows)
    if decided := dict(Decision.objects.values_list("word", "spelling")):
        refresh_words(decided)


def refresh_words(spellings: Mapping[str, str]) -> None:
    """Brings these words' rows up to date with their decisions."""
    decisions = decisions_on(spellings)
    with staged_words((word, typed, decisions[word]) for word, typed in spellings.items()):
        copy_staged_words()


def staged_words(words: Iterable[tuple[str, str, Decisions]]) -> AbstractContextManager[None]:
    """Works out the rows of these words, each given with its spelling and decisions."""
    built = lexicon.built_lists()
    return staged("staged_words", Word, _COLUMNS, (_row(built, *word, 0) for word in words))


def copy_staged_words() -> None:
    table = Word._meta.db_table
    run(f"DELETE FROM {table} WHERE word IN (SELECT word FROM staged_words WHERE source = '')")
    run(
        f"""INSERT INTO {table} ({_COLUMNS.replace(" ", ", ")})
        SELECT * FROM staged_words WHERE source <> ''
        ON CONFLICT (word) DO UPDATE SET spelling = excluded.spelling, noun = excluded.noun,
        guess = excluded.guess, secret = excluded.secret, source = excluded.source"""
    )


def _row(built: BuiltLists, word: str, typed: str, decisions: Decisions, frequency: float) -> _Row:
    """A word that neither the build nor an editor knows has no source, and gets no row."""
    source: str
    if decisions:
        source = Word.Source.EDITORS
    elif built.is_only_in_wiktionary(word):
        source = Word.Source.WIKTIONARY
    elif word in built.added or word in built.faults:
        source = Word.Source.CORRECTIONS
    else:
        source = Word.Source.TAGS if built.lists_word(word) else ""
    spelling = built.spelling(word) if built.lists_word(word) else typed
    listing = built.standing(word, decisions).as_exported(word)
    return (word, spelling, *listing, str(source), frequency)
