"""Hints, in three steps from a nudge to the answer. The first one makes a game assisted."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.core import limits
from games.core.refusals import Refusal
from games.engines.bulls.review import wrong_marks
from games.engines.coaching import bulls, slovoboy
from games.play.bulls import notebooks
from games.play.kinds import refusals
from games.play.live import announcing
from games.play.models import Seat, Uncounted
from games.play.storage.match import Match, load_for, lock
from games.rules.base import Json
from games.rules.bulls import LENGTH
from games.thinking import jobs

STEPS = 3


def why_none(match: Match) -> str | None:
    """Why this game has no hints, if it hasn't."""
    game = match.game
    if game.binding:
        return _("A tournament's game has no hints.")
    if game.day:
        return _("The word of the day has no hints.")
    if match.is_between_people:
        return _("There are no hints in a game between people.")
    is_set = game.setter_id or game.sealed or len(game.setup.get("secret", "." * LENGTH)) != LENGTH
    return _("There are no hints for a word that a friend has set.") if is_set else None


def give(game_id: str, user: User, step: int) -> Json:
    """Nothing is told unless the game has been marked."""
    match = load_for(game_id, user)
    seat = _seat_to_move(match, user)
    limits.check_rate("thinking", user.pk)
    write = _for_secret if match.kind.has_notebook else _for_board
    hint: Json = {"cells": [], "move": None, "ply": match.ply} | write(match, seat, step)
    _mark_assisted(game_id, user, match.ply)
    return hint


def _seat_to_move(match: Match, user: User) -> Seat:
    seat = match.own_seat(user)
    if reason := why_none(match):
        raise Refusal("forbidden", reason)
    if match.is_over:
        raise refusals.game_over()
    if seat is not match.mover:
        raise Refusal("not_your_turn", _("It isn't your turn. Wait for your opponent."))
    return seat


@transaction.atomic
def _mark_assisted(game_id: str, user: User, ply: int) -> None:
    match = lock(game_id)
    _seat_to_move(match, user)
    if match.ply != ply:
        raise Refusal("stale_ply", _("The game has moved on. Look at it again before you move."))
    game = match.game
    if not game.assisted:
        game.assisted, game.uncounted = True, Uncounted.ASSISTED
        # A solo game stays on its board, or a hint would be a way to drop a bad one.
        game.ranked = game.ranked and match.kind.is_solo
        game.version += 1
        game.save(update_fields=["assisted", "uncounted", "ranked", "version"])
        announcing.publish(match)


def _for_board(match: Match, seat: Seat, step: int) -> Json:
    view = match.view(seat.number)
    found = jobs.ask(seat.user_id, slovoboy.suggest, view, seat.number, match.words.lists)
    word = found["word"]
    if not word:
        text = _("No familiar word takes a cell here. You can pass.")
    elif step == 1:
        text = _("Aim at the marked cells.")
    elif step == 2:
        text = ngettext(
            "A word of %(length)d letter that begins with %(letter)s.",
            "A word of %(length)d letters that begins with %(letter)s.",
            len(word),
        ) % {"length": len(word), "letter": word[0].upper()}
    else:
        text = _("Try “%(word)s”.") % {"word": match.words.spelling(word)}
    return {"text": text, "cells": found["cells"], "move": found["move"] if step == STEPS else None}


def _for_secret(match: Match, seat: Seat, step: int) -> Json:
    view, secret = match.view(seat.number), match.game.setup["secret"]
    marks = notebooks.marks_of(seat)
    if step == 2:
        return {"text": _a_letter(secret, marks)}
    found = jobs.ask(seat.user_id, bulls.suggest, view, seat.number, secret, match.words.lists)
    if step == STEPS:
        text = _("Try “%(word)s”.") % {"word": match.words.spelling(found["word"])}
        return {"text": text, "move": {"word": found["word"]}}
    text = ngettext("%(count)d secret still fits.", "%(count)d secrets still fit.", found["fit"])
    text %= {"count": found["fit"]}
    wrong = wrong_marks(marks, secret)
    if letters := ", ".join(dict.fromkeys(mark["letter"].upper() for mark in wrong)):
        text += " " + _("Wrongly marked: %(letters)s.") % {"letters": letters}
    elif marks["letters"] or marks["positions"]:
        text += " " + _("Your marks are right.")
    return {"text": text, "fit": found["fit"], "wrong_marks": wrong}


def _a_letter(secret: str, marks: Json) -> str:
    """One that the notebook lacks or, failing that, a place that it lacks."""
    for letter in sorted(secret):
        if marks["letters"].get(letter) != "present":
            return _("The secret has the letter %(letter)s.") % {"letter": letter.upper()}
    placed = [marks["positions"].get(a, [""] * LENGTH)[n] == "exact" for n, a in enumerate(secret)]
    place = 0 if all(placed) else placed.index(False)
    text = _("The letter %(letter)s is in place %(place)d.")
    return text % {"letter": secret[place].upper(), "place": place + 1}
