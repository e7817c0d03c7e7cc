"""The review of a finished Быки и коровы game or duel."""

from collections import Counter
from collections.abc import Sequence
from math import log2

from games.engines.bulls.solver import guess_at
from games.engines.bulls.table import Shape, Words, table_of_shape
from games.engines.common import common_lists
from games.rules.base import Json
from games.rules.bulls import score
from games.rules.words import WordLists

EXAMPLES = 5
_FIELDS = (
    *("word", "bulls", "cows", "before", "after", "examples"),
    *("best", "skill", "luck", "expected", "best_expected"),
)


def review(view: Json, lists: WordLists) -> Json:
    secret = view["secret"]
    shape = Shape.of(secret)
    table = table_of_shape(lists, shape)
    pool = table.secrets.words if secret in table.secrets.words else table.nouns.words
    if secret not in pool:
        pool = (*pool, secret)

    left: dict[int, Sequence[str]] = {}
    made: Counter[int] = Counter()
    entries = []
    for guess in view["guesses"]:
        seat, word = guess["seat"], guess["word"]
        entry = {"seat": seat, **dict.fromkeys(_FIELDS)}
        if word is not None:
            before = Words(left.get(seat, pool))
            bulls, cows = score(secret, word)
            after = left[seat] = before.fitting([(word, bulls, cows)])
            best, skill = _judge(lists, before, secret, word, made[seat])
            entry |= {
                "word": word,
                "bulls": bulls,
                "cows": cows,
                "before": len(before.words),
                "after": len(after),
                "best": best,
                "skill": skill,
                "expected": before.left_by(word),
                "best_expected": before.left_by(best) if best else None,
                "luck": _luck(before, word, secret),
                "examples": table.familiar(after, secret)[:EXAMPLES],
            }
            made[seat] += 1
        entries.append(entry)
    return {"moves": entries}


def _judge(
    lists: WordLists, secrets: Words, secret: str, word: str, made: int
) -> tuple[str | None, int]:
    """The best guess, and the skill of this one: what it could be expected to tell, beside the
    best. The secret is aimed at only where no familiar word fits."""
    shape = Shape.of(secret)
    table, common = table_of_shape(lists, shape), table_of_shape(common_lists(lists), shape)
    targets = table.familiar(secrets.words) or table.familiar(secrets.words, secret)
    if not targets:
        return None, _skill(secrets, word, secrets.words[0])
    best = guess_at(table, targets, made)
    # Not knowing an obscure word is no lack of skill.
    if _skill(secrets, word, best) < 100 and best not in common.legal:
        best = guess_at(common, targets, made)
    skill = _skill(secrets, word, best)
    if skill < 100:
        return best, skill
    return None if word in lists.rude else word, skill


def _skill(secrets: Words, word: str, best: str) -> int:
    return min(100, round(100 * _merit(secrets, word) / _merit(secrets, best)))


def _merit(secrets: Words, word: str) -> float:
    """The bits that a guess gives on average. Finding the secret saves a turn, worth two more."""
    total = len(secrets.words)
    parts = Counter(secrets.answers(word).tolist())
    return sum(size * log2(total / size) for size in parts.values()) + 2 * parts[secrets.found]


def _luck(secrets: Words, word: str, secret: str) -> int:
    """The share of secrets that would have left more to do after this guess; ties count half."""
    answers = secrets.answers(word).tolist()
    to_do = Counter(answers)
    to_do[secrets.found] = 0
    actual = to_do[answers[secrets.words.index(secret)]]
    worse = sum((to_do[answer] > actual) + (to_do[answer] == actual) / 2 for answer in answers)
    return round(100 * worse / len(answers))


def wrong_marks(notebook: Json, secret: str) -> list[Json]:
    """The marks that the secret proves wrong. Positions count from 0."""
    wrong: list[Json] = [
        {"letter": letter, "mark": mark, "position": None}
        for letter, mark in notebook.get("letters", {}).items()
        if mark == ("absent" if letter in secret else "present")
    ]
    for letter, marks in notebook.get("positions", {}).items():
        wrong += [
            {"letter": letter, "mark": mark, "position": position}
            for position, (mark, actual) in enumerate(zip(marks, secret, strict=True))
            if mark == ("unsuitable" if letter == actual else "exact")
        ]
    return wrong
