"""Keeps the editors' table of words in step with the build and the decisions."""

from collections.abc import Mapping

from games.dictionary import lexicon
from games.dictionary.actions.bulk import insert
from games.dictionary.building.output import Built
from games.dictionary.models import Decision, Revision, Word
from games.dictionary.overruling import BuiltLists, Decisions
from games.dictionary.queries import batches, decisions_on

_Row = tuple[str, str, bool, bool, bool, str, float]
_REFRESH = """ON CONFLICT (word) DO UPDATE SET spelling = excluded.spelling, noun = excluded.noun,
    guess = excluded.guess, secret = excluded.secret, source = excluded.source"""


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


def refresh_words(spellings: Mapping[str, str]) -> None:
    """Brings these words' rows up to date with their decisions."""
    built = lexicon.built_lists()
    decisions = decisions_on(spellings)
    gone = {w for w in spellings if not (decisions[w] or built.lists_word(w) or w in built.faults)}
    for batch in batches(gone):
        Word.objects.filter(word__in=batch).delete()
    _write([_row(built, w, spellings[w], decisions[w], 0) for w in spellings if w not in gone])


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
    insert(Word, "word spelling noun guess secret source frequency", rows, _REFRESH)
