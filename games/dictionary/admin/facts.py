"""What an editor needs to know about a word in order to decide on it."""

from typing import Any, NamedTuple
from urllib.parse import quote

from django.utils.translation import gettext as _

from games.dictionary import lexicon, meanings, morphology, queries
from games.dictionary.models import Edit, ListName, Meaning, RefusedWord, Report, Word
from games.dictionary.morphology import plain
from games.dictionary.reasons import why_misshapen, why_not_guess, why_not_noun

_LATEST_EDITS = 30


class Place(NamedTuple):
    """A word and one list."""

    list_name: ListName
    listed: bool
    decision: bool | None
    note: str
    possible: bool


def places(word: str) -> list[Place]:
    """Only for the lists that the word's shape fits."""
    words = lexicon.current()
    decisions = queries.decisions_on([word])[word]
    notes = {
        ListName.NOUNS: why_not_noun(words, word),
        ListName.GUESSES: why_not_guess(words, word),
        ListName.SECRETS: queries.plan([word], ListName.SECRETS, True).refused.get(word),
    }
    return [
        Place(
            name,
            listed=words.playing(word).on(name),
            decision=decisions.get(name),
            note=note or "",
            possible=name != ListName.SECRETS or not note,
        )
        for name, note in notes.items()
        if not why_misshapen(word, name)
    ]


def card(spelling: str) -> dict[str, Any]:
    """A word's name and places, which head its page and the results of a search for it."""
    word = plain(spelling)
    row = Word.objects.filter(word=word).first()
    spelling = row.spelling if row else spelling
    return {
        "word": word,
        "spelling": spelling,
        "row": row,
        "places": places(word),
        "wiktionary": wiktionary_url(spelling),
    }


def details(word: str) -> dict[str, Any]:
    edits = Edit.objects.filter(word=word).select_related("change").order_by("-pk")
    return {
        "readings": [(reading, round(100 * share)) for reading, share in morphology.shares(word)],
        "reports": Report.objects.filter(word=word).order_by("-reported_at"),
        "tallies": RefusedWord.objects.filter(word=word),
        "meaning": meanings.of(word),
        "edited_meaning": Meaning.objects.filter(word=word).first(),
        "shipped_meaning": meanings.shipped().get(word),
        "edits": edits[:_LATEST_EDITS],
    }


def likeliest_reading(word: str) -> str:
    """In pymorphy3's own tags. A base noun goes first, since that is what the lists look for."""
    found = sorted(morphology.shares(word), key=lambda pair: not pair[0].is_base_noun)
    if not found:
        return _("no entry")
    reading = found[0][0]
    return reading.label if reading.position == 0 else f"{reading.label} ← {reading.headword}"


def wiktionary_url(spelling: str) -> str:
    return f"https://ru.wiktionary.org/wiki/{quote(spelling)}"
