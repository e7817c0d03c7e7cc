"""The words of a file that the dictionary refuses on purpose, and not for want of knowing them."""

import re
from collections import defaultdict

from games.dictionary import lexicon, reasons
from games.dictionary.models import ListName
from games.dictionary.morphology import plain
from games.dictionary.objections import Objection, to_guess, to_noun
from games.dictionary.wordfiles.reading import WordFile

# A word that pymorphy3 lacks shows what it is only by its ending.
_NO_NOUN = re.compile("..(ый|[сц]кий|[шщ]ий|ться|[аеияы]ть|ски)$")


def objections(found: WordFile, list_name: str, allowed: bool) -> dict[Objection, list[str]]:
    """Their spellings by reason, the gravest first. Only a noun can become a secret anyway."""
    if not allowed or list_name == ListName.SECRETS:
        return {}
    lexicon.expire()
    words, groups = lexicon.current(), defaultdict(list)
    for spelling in found.words:
        word = plain(spelling)
        if words.playing(word).on(list_name) or reasons.why_misshapen(word, list_name):
            continue
        objection = (to_noun if list_name == ListName.NOUNS else to_guess)(words, word).objection
        if not objection and spelling in found.names:
            objection = Objection.NAME
        if not objection and list_name == ListName.NOUNS and _NO_NOUN.search(word):
            objection = Objection.NOT_NOUN
        if objection:
            groups[objection].append(spelling)
    return {objection: groups[objection] for objection in Objection if objection in groups}
