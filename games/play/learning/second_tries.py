"""Going back to a turn of a finished game: to try a word, to see the best, or to play on."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import limits
from games.core.refusals import Refusal
from games.play import actions, starting
from games.play.kinds import refusals
from games.play.kinds.opponents import Opponent
from games.play.learning.reviews import spellings_in
from games.play.storage.match import Match, load_for
from games.play.terms import Terms, bad_terms
from games.rules.base import TIMEOUT, Json, replay
from games.thinking import jobs


def try_move(game_id: str, user: User | None, asker: str, ply: int, raw_move: object) -> Json:
    match = _finished(game_id, user, ply)
    words = match.words
    with refusals.in_words(match.kind.word_list):
        move = match.rules.read_move(raw_move)
        # What was played stands, whatever has become of the dictionary.
        if move != match.game.moves[ply]:
            is_word = partial(match.kind.is_word, words)
            match.rules.play(_state_before(match, ply), move, is_word)
    limits.check_rate("thinking", asker)
    found = jobs.ask(asker, match.kind.try_move, match.view(0), ply, move, words.lists)
    return found | {"spellings": spellings_in(found)}


def best_moves(game_id: str, user: User | None, asker: str, ply: int) -> Json:
    match = _finished(game_id, user, ply)
    limits.check_rate("thinking", asker)
    items = jobs.ask(asker, match.kind.best_moves, match.view(0), ply, match.words.lists)
    return {"items": items, "spellings": spellings_in(items)}


def play_on(
    user: User, terms: Terms, computer: Opponent | None, game_id: str, ply: int, move: Json | None
) -> Match:
    """A new game that begins with the first `ply` turns of an old one, and then `move`. Unless
    the terms name a seat, the player has the one that is to move."""
    old = _finished(game_id, user, ply)
    if old.is_sealed:
        raise Refusal("not_over", _("Others are still playing for this word."))
    if terms.kind is not old.kind or terms.setup:
        raise bad_terms(_("A game that is played on keeps its kind and its board."))
    starting.check_room(user)
    terms = replace(
        terms,
        setup=old.game.setup,
        seat=ply % len(old.seats) if terms.seat is None else terms.seat,
        assisted=True,
        public=False,
        polite=old.game.polite,
    )
    # A turn that somebody else let run out must not count towards losing on time.
    skip = {"pass": True} if old.kind.can_pass else TIMEOUT
    moves = [skip if kept == TIMEOUT else kept for kept in old.game.moves[:ply]]
    players = starting.in_seat_order(terms, user, computer) if computer else [user]
    with transaction.atomic():
        match = starting.start(terms, players, moves=moves)
        return match if move is None else actions.move(match.game.id, user, ply, move)


def _finished(game_id: str, user: User | None, ply: int) -> Match:
    match = load_for(game_id, user)
    if not match.is_open_to(match.seat_of(user.pk if user else None)):
        raise Refusal("not_over", _("The review opens when the game is over for everybody."))
    if not 0 <= ply < match.ply:
        raise Refusal("bad_request", _("This game has no such turn."))
    return match


def _state_before(match: Match, ply: int) -> Any:
    return replay(match.rules, match.game.setup, match.game.moves[:ply])
