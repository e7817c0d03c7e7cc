"""The computer's turn."""

import logging
from functools import partial
from random import Random

from games.core.refusals import Refusal
from games.dictionary import lexicon
from games.engines.common import in_class
from games.play import actions
from games.play.storage.match import load
from games.thinking import jobs

logger = logging.getLogger(__name__)


def line_up(game_id: str, ply: int) -> None:
    """The turn waits in the name of the person whom the computer plays."""
    match = load(game_id)
    if match.ply == ply and match.mover and match.mover.level:
        # Only the top level searches for long; the others take milliseconds.
        quick = match.computer != match.kind.opponents[-1]
        person = next((seat.user_id for seat in match.seats if seat.user_id), None)
        work = partial(_take_turn, game_id, ply)
        jobs.later("computer", ("turn", game_id, ply), person, work, quick=quick)


def _take_turn(game_id: str, ply: int) -> None:
    match = load(game_id)
    seat = match.mover
    if match.ply != ply or not (seat and seat.level):
        return
    view, lists = match.view(seat.number), lexicon.current().lists
    who = seat.opponent or seat.level
    choose = match.kind.choose_move
    if match.game.polite:
        choose = partial(in_class, choose)
    move = jobs.run(choose, view, seat.number, who, lists, Random())
    try:
        actions.computer_move(game_id, seat.number, ply, move)
    except Refusal as refusal:
        # The person resigned meanwhile, a twin of this task was first, or the word was just
        # banned, in which case the lease runs out and the computer thinks again.
        logger.info("The computer's move in game %s was refused: %s", game_id, refusal.code)
