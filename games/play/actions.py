"""The path of a move. People, programs, the computer and the clock all come this way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal
from games.dictionary import actions as dictionary
from games.dictionary import lexicon
from games.play import clock, finishing, refusals
from games.play.live import announcing
from games.play.models import Game, Seat
from games.play.storage.match import Match, lock
from games.rules.base import TIMEOUT, IllegalMove, IsWord, Json


def move(game_id: str, user: User, ply: int, raw_move: object) -> Match:
    return _submit(game_id, lambda match: match.own_seat(user), ply, raw_move)


def computer_move(game_id: str, seat: int, ply: int, raw_move: Json) -> Match:
    return _submit(game_id, lambda match: match.seats[seat], ply, raw_move)


def resign(game_id: str, user: User) -> Match:
    with _locked(game_id) as match:
        seat = match.own_seat(user)
        if match.is_over:
            raise refusals.game_over()
        resign_seat(match, seat)
    return match


def resign_seat(match: Match, seat: Seat) -> None:
    """The game is locked and running."""
    match.game.resigned_by = seat.number
    match.state = match.rules.resign(match.state, seat.number)
    _advance(match)


@transaction.atomic
def attend(game_id: str, version: int) -> None:
    """The sweep found this turn due. Does nothing if the game has moved on."""
    match = lock(game_id)
    if match.game.version != version or not _is_due(match):
        return
    if match.mover and match.mover.level:
        clock.start_turn(match, timezone.now())
        match.game.save(update_fields=["due_at"])
        announcing.wake_computer(match)
    else:
        _expire(match)


def _submit(game_id: str, find_seat: Callable[[Match], Seat], ply: int, raw_move: object) -> Match:
    try:
        with _locked(game_id) as match:
            seat = find_seat(match)
            with refusals.in_words(match.kind.word_list):
                move = match.rules.read_move(raw_move)
                if not _is_resend(match, seat, ply, move):
                    _check_turn(match, seat, ply)
                    _play(match, move)
    except Refusal as refusal:
        if refusal.code == "not_a_word" and isinstance(refusal.__cause__, IllegalMove):
            dictionary.tally_refusal(refusal.__cause__.details["word"], match.kind.word_list)
        raise
    return match


@contextmanager
def _locked(game_id: str) -> Iterator[Match]:
    """A transaction on one game. It is committed even when it ends in a refusal, which changes
    nothing itself but may have come upon a turn that was overdue."""
    refused = None
    with transaction.atomic():
        try:
            yield lock(game_id)
        except Refusal as refusal:
            refused = refusal
    if refused:
        raise refused


def _is_resend(match: Match, seat: Seat, ply: int, move: Json) -> bool:
    was_theirs = 0 <= ply < match.ply and ply % len(match.seats) == seat.number
    return was_theirs and match.game.moves[ply] == move


def _check_turn(match: Match, seat: Seat, ply: int) -> None:
    if match.is_over:
        raise refusals.game_over()
    if ply != match.ply:
        raise Refusal("stale_ply", _("The game has moved on. Look at it again before you move."))
    if seat is not match.mover:
        raise Refusal("not_your_turn", _("It isn't your turn. Wait for your opponent."))
    excused = seat.level or not _is_due(match)
    if not excused and not (match.game.deadline and clock.has_gap(timezone.now())):
        _expire(match)
        raise Refusal("stale_ply", _("Time ran out before this move arrived."))


def _is_due(match: Match) -> bool:
    return match.game.due_at is not None and match.game.due_at < timezone.now()


def _expire(match: Match) -> None:
    if match.game.deadline or match.game.day:
        _play(match, TIMEOUT)
    elif match.mover:
        resign_seat(match, match.mover)


def _play(match: Match, move: Json) -> None:
    match.state = match.rules.play(match.state, move, _word_test(match))
    match.game.moves.append(move)
    _advance(match)


def _word_test(match: Match) -> IsWord:
    words = lexicon.current()
    return words.is_noun if match.kind.word_list == "nouns" else words.is_guess


def _advance(match: Match) -> None:
    """Store a new state, with its deadline or its ending."""
    game = match.game
    game.version += 1
    game.turn = match.rules.turn(match.state)
    clock.start_turn(match, timezone.now())
    Game.objects.filter(pk=game.pk).update(
        moves=game.moves,
        version=game.version,
        turn=game.turn,
        deadline=game.deadline,
        due_at=game.due_at,
    )
    if outcome := match.rules.outcome(match.state):
        finishing.finish(match, outcome)
    announcing.announce(match)
