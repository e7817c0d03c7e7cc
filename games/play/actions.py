"""The path of a move. People, programs, the computer and the clock all come this way."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.damage import Damaged
from games.core.refusals import Refusal
from games.dictionary import actions as dictionary
from games.dictionary import lexicon
from games.play import clock, finishing, rematches, signals
from games.play.kinds import refusals
from games.play.live import address_probe, announcing
from games.play.models import Game, Result, Seat
from games.play.storage import fast_write
from games.play.storage.match import Match, load, lock
from games.realtime.load import lateness
from games.rules.base import TIMEOUT, IllegalMove, Json, Outcome, Reason
from games.rules.endings import ABORTED

MOST_REFUSED_WORDS = 20
_NOTICEABLE_WAIT = timedelta(seconds=0.5)


class _NeedsLock(Exception):
    """The move has more to store than its row, or the game has changed since it was read."""


def move(game_id: str, user: User, ply: int, raw_move: object) -> Match:
    address_probe.note_visitor()
    return _submit(game_id, lambda match: match.own_seat(user), ply, raw_move)


def computer_move(game_id: str, seat: int, ply: int, raw_move: Json) -> Match:
    return _submit(game_id, lambda match: match.seats[seat], ply, raw_move)


@transaction.atomic
def resign(game_id: str, user: User) -> Match:
    match = lock(game_id)
    seat = match.own_seat(user)
    if match.is_over:
        raise refusals.game_over()
    _give_up(match, seat, by=seat)
    return match


def resign_seat(match: Match, seat: Seat) -> None:
    """The game is locked and running. A tournament's word that was never tried isn't lost."""
    if match.game.binding and match.kind.is_solo and not match.ply:
        adjudicate(match)
    else:
        _give_up(match, seat, by=None)


def adjudicate(match: Match) -> None:
    """End a locked, running game as it stands, or call it off unless everybody has moved."""
    assert match.mover
    ruling = Outcome(match.kind.leader(match.view(None)), Reason.ADJUDICATED)
    _stop(match, match.mover)
    _advance(match, match.mover, ruling=ruling if match.ply >= len(match.seats) else ABORTED)


def lock_to_settle(game_id: str) -> Match | None:
    """For the site's own business with a game. One that can't be read would hold that up for ever,
    so it is called off instead. Its setup and moves stay as they are."""
    try:
        return lock(game_id)
    except Damaged:
        game = Game.objects.filter(pk=game_id)
        game.update(needs_presence=False, due_at=None, deadline=None, version=F("version") + 1)
        ending = {"turn": None, "reason": Reason.ABORTED.value, "ended_at": timezone.now()}
        if game.filter(turn__isnull=False).update(**ending, waiting_for=[]):
            Seat.objects.filter(game=game_id).update(result=Result.ABORTED)
            signals.game_discarded.send(None, game_id=game_id)
        return None


def lock_running(user: User) -> list[Match]:
    """All of a player's running games, always in one order."""
    seats = Seat.objects.filter(user=user, result="").order_by("game_id")
    locked = map(lock_to_settle, seats.values_list("game", flat=True))
    return [match for match in locked if match and not match.is_over]


def unseal(games: QuerySet[Game]) -> None:
    """Nobody is left to play for their secrets."""
    games.filter(sealed=True).update(sealed=False, version=F("version") + 1)


@transaction.atomic
def handle_due(game_id: str, version: int) -> None:
    """The sweep found this turn or rematch offer due. Does nothing if the game has moved on."""
    if not (match := lock_to_settle(game_id)):
        return
    game, mover = match.game, match.mover
    if game.version != version or not _is_due(match):
        return
    if mover is None:
        rematches.drop_offer(match)
    elif mover.level:
        clock.start_turn(match, timezone.now())
        game.save(update_fields=["due_at"])
        announcing.wake_computer(match)
    elif game.deadline or game.day:
        _play(match, mover, TIMEOUT)
    else:
        resign_seat(match, mover)


def _submit(game_id: str, find_seat: Callable[[Match], Seat], ply: int, raw_move: object) -> Match:
    """Most moves change one row, and need neither a lock nor a transaction. Any other outcome of
    that first try has no effect, and the move is judged again under the lock."""
    words = lexicon.current()  # Before the lock, since it may have to be read.

    def judge(match: Match) -> Match:
        match.words = words
        seat = find_seat(match)
        with refusals.in_words(match.kind.word_list):
            move = match.rules.read_move(raw_move)
            if not _is_resend(match, seat, ply, move):
                _check_turn(match, seat, ply)
                _play(match, seat, move)
        return match

    with suppress(Refusal, _NeedsLock):
        match = load(game_id)
        if not (match.is_slow or match.game.waiting_for):  # Their moves notify somebody.
            return judge(match)
    try:
        with transaction.atomic():
            return judge(match := lock(game_id))
    except Refusal as refusal:
        cause = refusal.__cause__
        if isinstance(cause, IllegalMove) and cause.code == "not_a_word":
            dictionary.tally_refusal(cause.details["word"], match.kind.word_list)
            if match.game.club_id and match.game.polite:
                _note_refused(find_seat(match), cause.details["word"])
        raise


def _note_refused(seat: Seat, word: str) -> None:
    noted = list(dict.fromkeys([*seat.refused_words.split(), word]))[:MOST_REFUSED_WORDS]
    Seat.objects.filter(pk=seat.pk).update(refused_words=" ".join(noted))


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
    if seat.level or not _is_due(match, waited=lateness()):
        return
    # The sweep is about to act. With no clock it would end a game as abandoned, which this isn't.
    if match.game.day:
        raise Refusal("stale_ply", _("This word's day is over."))
    if match.game.deadline and not clock.has_gap(timezone.now()):
        raise Refusal("stale_ply", _("Time ran out before this move arrived."))


def _is_due(match: Match, waited: float = 0) -> bool:
    """`waited` is how long ago a move may have come, which is the site's time to lose."""
    due_at = match.game.due_at
    return due_at is not None and due_at < timezone.now() - timedelta(seconds=waited)


def _play(match: Match, seat: Seat, move: Json) -> None:
    game, words = match.game, match.words

    def is_word(word: str) -> bool:
        if game.polite:
            refusals.check_polite(word)
        return match.kind.is_word(words, word)

    match.state = match.rules.play(match.state, move, is_word)
    game.moves.append(move)
    was_awaited = game.waiting_for == [seat.number]
    game.waiting_for = [number for number in game.waiting_for if number != seat.number]
    _advance(match, seat, by=None if move == TIMEOUT else seat)
    if was_awaited and not match.is_over:
        signals.clock_started.send(None, match=match, seat=seat)


def _give_up(match: Match, seat: Seat, *, by: Seat | None) -> None:
    _stop(match, seat)
    _advance(match, seat, by=by, ruling=ABORTED if match.game.waiting_for else None)


def _stop(match: Match, seat: Seat) -> None:
    """Replay ends the game in the same way, whatever outcome is then stored."""
    match.game.resigned_by = seat.number
    match.state = match.rules.resign(match.state, seat.number)


def _advance(
    match: Match,
    seat: Seat,
    *,
    by: Seat | None = None,
    ruling: Outcome | None = None,
) -> None:
    """Store the state that follows what this seat did, with its deadline or its ending."""
    game = match.game
    outcome = ruling or match.rules.outcome(match.state)
    if outcome and not match.is_locked:
        raise _NeedsLock
    game.version += 1
    game.turn = match.rules.turn(match.state)
    began = timezone.now()
    if not _store_turn(match, None if match.is_locked else game.version - 1):
        raise _NeedsLock
    if timezone.now() - began > _NOTICEABLE_WAIT:
        # It waited for somebody's lock, and that time isn't the next player's.
        _store_turn(match, game.version)
    if outcome == ABORTED and game.binding and not ruling:
        outcome = Outcome(1 - seat.number, Reason.FORFEIT)
    if outcome:
        finishing.finish(match, outcome, by)
    elif match.is_slow:
        signals.slow_turn_started.send(None, match=match)
    announcing.announce(match)


def _store_turn(match: Match, if_version: int | None) -> bool:
    clock.start_turn(match, timezone.now())
    timing = clock.FIELDS if match.game.wait else ("deadline", "due_at")
    return fast_write.store(match.game, "moves", "version", "turn", *timing, version=if_version)
