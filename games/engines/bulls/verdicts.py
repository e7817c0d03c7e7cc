"""The verdict on each guess of a review, and its reasons. They need no word list."""

from collections.abc import Iterator, Sequence

from games.rules.base import Json
from games.rules.bulls import score

GOOD, WEAK = 85, 60
"""The least skill of a good guess, and of one that is only inaccurate."""


def judged(entries: Sequence[Json]) -> list[Json]:
    """The entries, each with a `verdict` and `reasons`. A reason has a `code`, and its figures."""
    found = []
    for ply, entry in enumerate(entries):
        verdict = _verdict(entry)
        reasons = []
        # A good guess may well ignore a clue, or repeat a letter, in order to test others.
        if verdict in ("inaccurate", "weak"):
            earlier = enumerate(entries[:ply])
            clues = {
                n: each for n, each in earlier if each["seat"] == entry["seat"] and each["word"]
            }
            reasons += _oversights(entry["word"], clues)[:1]
        found.append(entry | {"verdict": verdict, "reasons": [*reasons, *_yield(entry, verdict)]})
    return found


def _verdict(entry: Json) -> str | None:
    if not entry["word"]:
        return None
    if entry["bulls"] == len(entry["word"]):
        return "found"
    skill = entry["skill"]
    if skill == 100:
        return "best"
    return "good" if skill >= GOOD else "inaccurate" if skill >= WEAK else "weak"


def _oversights(word: str, clues: dict[int, Json]) -> list[Json]:
    """What the earlier answers had already told, the plainest first."""
    known, ignored = [], []
    for ply, clue in clues.items():
        about = {"ply": ply, "word": clue["word"]}
        shared = clue["bulls"] + clue["cows"]
        if shared in (0, len(word)):
            # None of that guess's letters is in the secret, or else no other letter is.
            absent = [a for a in dict.fromkeys(word) if (a in clue["word"]) == (shared == 0)]
            known += [{"code": "known_letters", **about, "letters": absent}] if absent else []
        bulls, cows = score(word, clue["word"])
        if (bulls, cows) != (clue["bulls"], clue["cows"]):
            miss = abs(bulls + cows - shared), ply
            ignored.append(
                (miss, {"code": "ignored_answer", **about, "bulls": bulls, "cows": cows})
            )
    # A word of mostly new letters is a test of them, and was never meant as the secret.
    tried = {letter for clue in clues.values() for letter in clue["word"]}
    if 2 * len(set(word) - tried) > len(word):
        ignored = []
    known.sort(key=lambda reason: -len(reason["letters"]))
    return known + [reason for _, reason in sorted(ignored, key=lambda it: it[0], reverse=True)]


def _yield(entry: Json, verdict: str | None) -> Iterator[Json]:
    """How much the guess could be expected to tell, beside the best one."""
    if verdict == "found":
        yield {"code": "found", "before": entry["before"]}
    elif verdict == "best":
        yield {"code": "best"}
    elif verdict and entry["before"] == 1:
        yield {"code": "only_one", "best": entry["best"]}
    elif verdict:
        # Reviews that were stored by an earlier release lack these two.
        left, least = entry.get("expected"), entry.get("best_expected")
        # Finding the secret leaves none, so a mean can be below 1, which reads as impossible.
        if left and least and rounded(left) > rounded(least) >= 1:
            yield {"code": "leaves_more", "best": entry["best"], "left": left, "least": least}
        else:
            yield {"code": "tells_less", "best": entry["best"], "skill": entry["skill"]}


def rounded(words: float) -> float:
    """As a person would say it."""
    return round(words, 1 if words < 10 else 0)
