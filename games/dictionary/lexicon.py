"""The lists in force in this process: the build, overruled by the editors' decisions."""

import math
import threading
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from time import monotonic
from typing import NamedTuple
from uuid import UUID

from django.conf import settings

from games.dictionary import reasons
from games.dictionary.building.builder import ensure_built
from games.dictionary.building.output import read_built
from games.dictionary.models import Decision, Revision
from games.dictionary.overruling import BuiltLists, Listing

POLL_SECONDS = 1.0


class Lexicon:
    """Never changes: a decision makes a new one. Its methods take normalised words."""

    def __init__(
        self, built: BuiltLists, decisions: Iterable[tuple[str, str, str, bool]] = ()
    ) -> None:
        self.built = built
        self._spellings = dict(built.spellings)
        decided: dict[str, dict[str, bool]] = {}
        for word, spelling, list_name, allowed in decisions:
            decided.setdefault(word, {})[list_name] = allowed
            if spelling != word and not built.lists_word(word):
                self._spellings[word] = spelling
        standings = ((word, built.standing(word, each)) for word, each in decided.items())
        self._standings = {w: new for w, new in standings if new != built.standing(w, {})}
        self._bans = {
            w: tuple(n for n in d if not d[n]) for w, d in decided.items() if not all(d.values())
        }
        self.lists = built.overruled(self._standings)

    def standing(self, word: str) -> Listing:
        return self._standings.get(word) or self.built.standing(word, {})

    def is_noun(self, word: str) -> bool:
        decided = self._standings.get(word)
        return decided.nouns if decided else word in self.built.ranks

    def is_guess(self, word: str) -> bool:
        decided = self._standings.get(word)
        return decided.guesses if decided else word in self.built.guesses

    def is_banned(self, word: str, list_name: str) -> bool:
        return list_name in self._bans.get(word, ())

    def spelling(self, word: str) -> str:
        """The word with its ё, if it has one."""
        return self._spellings.get(word, word)

    def why_not_noun(self, word: str) -> str | None:
        """A sentence for the player, in their language, or None if the word is a NOUN."""
        return None if self.is_noun(word) else reasons.why_not_noun(self, word)

    def why_not_guess(self, word: str) -> str | None:
        """A sentence for the player, in their language, or None if the word is a GUESS."""
        return None if self.is_guess(word) else reasons.why_not_guess(self, word)


class _Seen(NamedTuple):
    lexicon: Lexicon
    stamp: UUID | None
    polled_at: float


_lock = threading.Lock()
_polling = threading.Lock()
_seen: _Seen | None = None
_expired_at = -math.inf


def current() -> Lexicon:
    """Costs one small query a second at most, and a second one after a decision."""
    seen = _seen
    if seen is None or seen.polled_at <= _expired_at:
        return _poll()
    # While one thread polls, the others carry on with what they have.
    if monotonic() - seen.polled_at < POLL_SECONDS or not _polling.acquire(blocking=False):
        return seen.lexicon
    try:
        return _poll()
    finally:
        _polling.release()


def expire() -> None:
    """Makes the next `current()` look at the database."""
    global _expired_at
    _expired_at = monotonic()


def forget() -> None:
    """Drops the decisions that this process has read, and keeps the build."""
    global _seen
    with _lock:
        _seen = None


def built_lists() -> BuiltLists:
    with _lock:
        return _load(Path(settings.DICTIONARY_DIR))


def _poll() -> Lexicon:
    global _seen
    built = built_lists()
    seen, now = _seen, monotonic()
    # No query runs under the lock: whoever waits for it may hold the last pooled connection.
    stamp = Revision.objects.values_list("stamp", flat=True).first()
    if seen and seen.stamp == stamp:
        lexicon = seen.lexicon
    else:
        rows = Decision.objects.values_list("word", "spelling", "list_name", "allowed")
        lexicon = Lexicon(built, rows if stamp else ())
    with _lock:
        if _seen and _seen.stamp == stamp:
            lexicon = _seen.lexicon
        if _seen is None or _seen.polled_at <= now:
            _seen = _Seen(lexicon, stamp, now)
    return lexicon


@cache
def _load(folder: Path) -> BuiltLists:
    return BuiltLists(read_built(ensure_built(folder)))
