"""What a stored review means, in the reader's language. It is worked out at each reading."""

from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.dictionary.lexicon import Lexicon
from games.engines.bulls import verdicts
from games.engines.slovoboy import moments
from games.rules.base import Json, Outcome


def of_board(
    view: Json, entries: Sequence[Json], outcome: Outcome, reader: int | None, words: Lexicon
) -> Json:
    found = moments.key_moments(view, entries, outcome.winner, reader)
    reasons = moments.why_lost(view, entries, outcome, frozenset(words.lists.common))
    return {
        "moments": [each | {"text": _moment(each, words)} for each in found],
        "why_lost": [each | {"text": _loss(each, words)} for each in reasons],
    }


def of_guesses(
    view: Json, entries: Sequence[Json], outcome: Outcome, reader: int | None, words: Lexicon
) -> Json:
    moves = verdicts.judged(entries)
    for move in moves:
        for reason in move["reasons"]:
            reason["text"] = _guess(reason, words)
    return {"moves": moves}


def _moment(moment: Json, words: Lexicon) -> str:
    if not moment["better"]:
        return ngettext(
            "“%(word)s” took %(cells)d cell.", "“%(word)s” took %(cells)d cells.", moment["cells"]
        ) % {"word": words.spelling(moment["word"]), "cells": moment["cells"]}
    better = moment["better"]["word"]
    if moment["kind"] == "missed_win":
        text = _("“%(word)s” would have won at once.")
    elif better == moment["word"]:
        text = _("“%(word)s” was stronger on other cells.")
    else:
        text = _("“%(word)s” was stronger.")
    return text % {"word": words.spelling(better)}


def _loss(reason: Json, words: Lexicon) -> str:
    if reason["code"] == "slide":
        return _slide(reason, words)
    text = {
        "passes": _("Turns without a word: %(loser)s, against the winner's %(winner)s."),
        "cells": _("Cells taken a turn: %(loser)s, against the winner's %(winner)s."),
        "rare": _("Rare words: %(loser)s, against the winner's %(winner)s, such as “%(word)s”."),
    }[reason["code"]]
    figures = {side: floatformat(reason[side]) for side in ("loser", "winner")}
    return text % (figures | {"word": words.spelling(reason.get("word", ""))})


def _slide(reason: Json, words: Lexicon) -> str:
    if reason["word"]:
        text = _("The winner led from turn %(turn)d, “%(word)s”, to the end.")
    else:
        text = _("The winner led from turn %(turn)d, which had no word, to the end.")
    text %= {"turn": reason["ply"] + 1, "word": words.spelling(reason["word"] or "")}
    if instead := reason["instead"]:
        figures = {"turn": instead["ply"] + 1, "word": words.spelling(instead["word"])}
        text += " " + _("At turn %(turn)d “%(word)s” was stronger.") % figures
    return text


def _guess(reason: Json, words: Lexicon) -> str:
    named = {name: words.spelling(reason.get(name) or "") for name in ("word", "best")}
    match reason:
        case {"code": "found", "before": 1}:
            text = _("No other secret fitted the answers.")
        case {"code": "found", "before": count}:
            text = ngettext(
                "Picked out of %(before)d word that fitted.",
                "Picked out of %(before)d words that fitted.",
                count,
            )
        case {"code": "best"}:
            text = _("As good as the computer's own choice.")
        case {"code": "known_letters", "letters": letters}:
            named["letters"] = ", ".join(letters).upper()
            text = _("The secret has no %(letters)s, as “%(word)s” had shown.")
            if len(letters) > 1:
                text = _("The secret has none of %(letters)s, as “%(word)s” had shown.")
        case {"code": "ignored_answer"}:
            named["due"] = _answer(reason)
            text = _("It couldn't be the secret: “%(word)s” would then have got %(due)s.")
        case {"best": None}:
            text = _("Another word would have told more.")
        case {"code": "only_one"}:
            text = _("Of the possible secrets, only “%(best)s” still fitted.")
        case {"code": "leaves_more"}:
            named |= {n: floatformat(verdicts.rounded(reason[n])) for n in ("left", "least")}
            text = _("Words left on average: %(left)s, where “%(best)s” leaves %(least)s.")
        case _:
            text = _("It tells about %(skill)d%% of what “%(best)s” would.")
    return text % (reason | named)


def _answer(counts: Json) -> str:
    bulls = ngettext("%(n)d bull", "%(n)d bulls", counts["bulls"]) % {"n": counts["bulls"]}
    cows = ngettext("%(n)d cow", "%(n)d cows", counts["cows"]) % {"n": counts["cows"]}
    return _("%(bulls)s and %(cows)s") % {"bulls": bulls, "cows": cows}
