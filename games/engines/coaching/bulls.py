"""Good guesses in Быки и коровы, chosen among common words, and what any guess would have told."""

from collections.abc import Sequence

from games.engines.bulls.table import Clue, Shape, Words, table_of_shape
from games.rules.base import Json
from games.rules.bulls import score
from games.rules.words import WordLists

BEST_WORDS = 5
_MOST_TRIED = 1100


def clues_of(view: Json, seat: int, ply: int | None = None) -> list[Clue]:
    own = [guess for guess in view["guesses"][:ply] if guess["seat"] == seat and guess["word"]]
    return [(guess["word"], guess["bulls"], guess["cows"]) for guess in own]


def suggest(view: Json, seat: int, secret: str, lists: WordLists) -> Json:
    """How many secrets `fit`, and a good `word` to guess. The secret only says where to look."""
    clues = clues_of(view, seat)
    left = _fitting(clues, secret, lists)
    best = _ranked(left, clues, secret, lists)
    return {"fit": len(left.words), "word": best[0]["word"] if best else secret}


def try_move(view: Json, ply: int, move: Json, lists: WordLists) -> Json:
    """What a legal guess would have brought at that turn of a finished game."""
    seat, word = view["guesses"][ply]["seat"], move["word"]
    left = _fitting(clues_of(view, seat, ply), view["secret"], lists)
    bulls, cows = score(view["secret"], word)
    after = len(left.fitting([(word, bulls, cows)]))
    counts = {"bulls": bulls, "cows": cows, "before": len(left.words), "after": after}
    return {"seat": seat, **_prospect(left, word), **counts}


def best_moves(view: Json, ply: int, lists: WordLists) -> list[Json]:
    clues = clues_of(view, view["guesses"][ply]["seat"], ply)
    secret = view["secret"]
    return _ranked(_fitting(clues, secret, lists), clues, secret, lists)[:BEST_WORDS]


def _fitting(clues: Sequence[Clue], secret: str, lists: WordLists) -> Words:
    """The secrets that fit or, if this one isn't among them, the nouns."""
    table = table_of_shape(lists, Shape.of(secret))
    pool = table.secrets if secret in table.secrets.words else table.nouns
    return Words(dict.fromkeys([*pool.fitting(clues), secret]))


def _ranked(left: Words, clues: Sequence[Clue], secret: str, lists: WordLists) -> list[Json]:
    table = table_of_shape(lists, Shape.of(secret))
    common = table.familiar((table.secrets.words or table.nouns.words)[:_MOST_TRIED])
    allowed = table.legal - {word for word, _, _ in clues}
    words = dict.fromkeys([*table.familiar(left.words, secret)[:BEST_WORDS], *common])
    prospects = [_prospect(left, word) for word in words if word in allowed]
    useful = [each for each in prospects if each["expected"] < len(left.words)]
    return sorted(useful, key=lambda each: each["expected"])


def _prospect(left: Words, word: str) -> Json:
    return {"word": word, "expected": left.left_by(word), "fits": word in left.words}
