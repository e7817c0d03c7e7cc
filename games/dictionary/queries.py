"""What editors have decided, and what a new decision would do."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.dictionary import lexicon
from games.dictionary.models import Decision, ListName
from games.dictionary.morphology import plain
from games.dictionary.reasons import why_misshapen

# SQLite limits the variables of one statement.
_BATCH = 900


class Step(NamedTuple):
    """An `Edit` that is yet to be made."""

    word: str
    spelling: str
    list_name: str
    before: bool | None
    after: bool | None


@dataclass
class Plan:
    """What one decision does to each of some words, which are given by their spellings."""

    list_name: str
    allowed: bool | None
    moved: list[str] = field(default_factory=list)
    """Those that join or leave the list."""
    kept: list[str] = field(default_factory=list)
    """Those that are already where the decision puts them."""
    lost_nouns: list[str] = field(default_factory=list)
    """Those that stop being nouns because they are banned as guesses."""
    refused: dict[str, str] = field(default_factory=dict)
    """Those that can't take the decision, with the reasons."""
    steps: list[Step] = field(default_factory=list)
    respelled: list[str] = field(default_factory=list)
    """Those that editors gave before without their ё, or with it elsewhere."""


def batches(words: Collection[str]) -> Iterator[list[str]]:
    listed = list(words)
    return (listed[start : start + _BATCH] for start in range(0, len(listed), _BATCH))


def decisions_on(words: Collection[str]) -> dict[str, dict[str, bool]]:
    """For each word, whether it is allowed on each list where that has been decided."""
    decisions: dict[str, dict[str, bool]] = {word: {} for word in words}
    rows = Decision.objects.values_list("word", "list_name", "allowed")
    for batch in batches(words):
        for word, list_name, allowed in rows.filter(word__in=batch):
            decisions[word][list_name] = allowed
    return decisions


def each_with_decisions(words: Collection[str]) -> Iterator[tuple[str, dict[str, bool]]]:
    """As `decisions_on`, in the same order, holding only a batch at a time."""
    for batch in batches(words):
        yield from decisions_on(batch).items()


def plan(spellings: Iterable[str], list_name: str, allowed: bool | None) -> Plan:
    """Works out a decision without making it. None withdraws the decision on that list."""
    built = lexicon.built_lists()
    result = Plan(list_name, allowed)
    words: dict[str, str] = {}
    for spelling in spellings:
        if misshapen := why_misshapen(plain(spelling), list_name):
            result.refused[spelling] = misshapen
        elif "ё" in spelling or plain(spelling) not in words:
            words[plain(spelling)] = spelling
    no_noun = _("Only a noun can be a secret. Allow it as a noun first.")
    known = _spellings_with_yo(words)
    for word, decisions in each_with_decisions(words):
        # People often write е for ё, so only a spelling with ё corrects another.
        spelling = words[word] if "ё" in words[word] else known.get(word, word)
        was = built.standing(word, decisions)
        if allowed and list_name == ListName.SECRETS and not was.nouns:
            result.refused[spelling] = no_noun
            continue
        wanted = {list_name: allowed}
        if allowed and list_name == ListName.NOUNS and decisions.get("guesses") is False:
            wanted["guesses"] = None  # that ban would overrule this decision
        is_respelled = bool(decisions) and allowed is not None and spelling != known.get(word, word)
        if is_respelled := is_respelled and not built.lists_word(word):
            result.respelled.append(spelling)
        result.steps += (
            Step(word, spelling, str(name), before, after)
            for name, after in (decisions | wanted).items()
            if (before := decisions.get(name)) != after or is_respelled
        )
        now = built.standing(word, {n: a for n, a in (decisions | wanted).items() if a is not None})
        (result.kept if was.on(list_name) == now.on(list_name) else result.moved).append(spelling)
        if list_name == ListName.GUESSES and was.nouns and not now.nouns:
            result.lost_nouns.append(spelling)
    return result


def _spellings_with_yo(words: Collection[str]) -> dict[str, str]:
    rows = Decision.objects.filter(spelling__contains="ё").values_list("word", "spelling")
    return dict(row for batch in batches(words) for row in rows.filter(word__in=batch))


def export(list_name: str) -> str:
    """The list in force in alphabetical order, a normalised word a line."""
    lexicon.expire()
    return "".join(f"{word}\n" for word in sorted(getattr(lexicon.current().lists, list_name)))
