"""The lists in force in this process: the build, overruled by the editors' decisions."""

import math
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction

from games.dictionary.building.builder import load_built
from games.dictionary.models import Decision, Revision
from games.dictionary.overruling import BuiltLists, Listing
from games.dictionary.shapes import fits_guesses

POLL_SECONDS = 1.0


class Lexicon:
    """Never changes: a decision makes a new one. Its methods take normalised words."""

    def __init__(
        self, built: BuiltLists, decisions: Iterable[tuple[str, str, str, bool]] = ()
    ) -> None:
        self.built = built
        self._spellings: dict[str, str] = {}
        # By list and then by word, since a dictionary for each word of an import is far larger.
        self._decided: dict[str, dict[str, bool]] = defaultdict(dict)
        for word, spelling, list_name, allowed in decisions:
            self._decided[list_name][word] = allowed
            if spelling != word and not built.lists_word(word):
                self._spellings[word] = spelling
        self._standings: dict[str, Listing] = {}
        shared: dict[Listing, Listing] = {}
        for word in chain.from_iterable(self._decided.values()):
            each = {name: words[word] for name, words in self._decided.items() if word in words}
            if (new := built.standing(word, each)) != built.standing(word, {}):
                self._standings[word] = shared.setdefault(new, new)
        self.lists = built.overruled(self._standings)

    def standing(self, word: str) -> Listing:
        """Which of `lists` hold the word."""
        return self.playing(word).as_exported(word)

    def playing(self, word: str) -> Listing:
        """As `standing`, where a guess may be of any length."""
        return self._standings.get(word) or self.built.standing(word, {})

    def is_noun(self, word: str) -> bool:
        decided = self._standings.get(word)
        return decided.nouns if decided else word in self.built.ranks

    def is_guess(self, word: str) -> bool:
        """Whether it is a guess of five different letters."""
        return fits_guesses(word) and self.can_guess(word)

    def can_guess(self, word: str) -> bool:
        """Whether it is a guess at a secret of its own shape, which a player may have set."""
        decided = self._standings.get(word)
        return decided.guesses if decided else self.built.can_guess(word)

    def is_banned(self, word: str, list_name: str) -> bool:
        return self._decided.get(list_name, {}).get(word) is False

    def banned(self, list_name: str) -> list[str]:
        return [word for word, allowed in self._decided.get(list_name, {}).items() if not allowed]

    def spelling(self, word: str) -> str:
        """The word with its ё, if it has one."""
        return self._spellings.get(word) or self.built.spelling(word)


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


@contextmanager
def changing() -> Iterator[None]:
    """Goes around a transaction that changes decisions.

    The editor's thread then reads them, while the others carry on with what they have. Left to the
    next move, the reading would be done with that move's locks held.
    """
    if not connection.in_atomic_block and _polling.acquire(timeout=POLL_SECONDS):
        try:
            yield
            _poll()
        finally:
            _polling.release()
    else:
        yield
        # Now for the rest of an outer transaction, and again for threads that look before it ends.
        expire()
        transaction.on_commit(expire)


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
    return BuiltLists(load_built(folder))
