"""Every ending meets here, in the transaction that causes it."""

from collections.abc import Callable, Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_players
from games.play import signals
from games.play.models import Game, Result, Seat, Uncounted
from games.play.storage import fast_write
from games.play.storage.match import Match
from games.ratings import actions as ratings
from games.ratings.models import RatingChange
from games.rules.base import Outcome, Reason

_UNPLAYED = (Reason.ABORTED, Reason.FORFEIT, Reason.ADJUDICATED)
_RATING = ["rating", "rating_change", "provisional_after"]

# As `ratings.rate_game`.
Rater = Callable[[str, str, Sequence[int], int | None, datetime], list[RatingChange]]


def counts(game: Game) -> bool:
    """Whether a finished game bears on a rating or a leaderboard."""
    return game.ranked and game.reason not in _UNPLAYED


def finish(match: Match, outcome: Outcome, by: Seat | None = None) -> None:
    game = match.game
    if game.ranked and outcome.reason not in _UNPLAYED:
        lock_players(seat.user_id for seat in match.seats if seat.user_id)
    # Read after the lock, so that a player's games end in the order in which they are rated.
    conclude(game, match.seats, outcome, timezone.now(), ratings.rate_game)
    fast_write.store(game, "winner", "reason", "ended_at", "resigned_by", "uncounted")
    for seat in match.seats:
        fast_write.store(seat, "result", "turns", *_RATING)
    signals.game_ended.send(None, match=match, by=by)


def conclude(game: Game, seats: list[Seat], outcome: Outcome, at: datetime, rate: Rater) -> None:
    """Fill in all that an ending means for a game and its seats, without saving them."""
    game.ended_at, game.winner, game.reason = at, outcome.winner, outcome.reason.value
    if counts(game) and game.rated:
        _rate(game, seats, rate)
    for seat in seats:
        seat.result = _result(seat, outcome, is_solo=len(seats) == 1)
        seat.turns = len(game.moves[seat.number :: len(seats)])


@transaction.atomic
def recompute_ratings() -> int:
    """Rate every rated game again, in the order in which they ended. Returns how many."""
    lock_players(Seat.objects.filter(game__rated=True).values("user"))  # type: ignore[arg-type]
    ratings.forget_all()
    games = Game.objects.filter(rated=True, ended_at__isnull=False).exclude(reason__in=_UNPLAYED)
    games = games.defer("setup", "moves").order_by("ended_at", "pk").prefetch_related("seats")
    count = 0
    for game in games.iterator(chunk_size=500):
        seats = sorted(game.seats.all(), key=lambda seat: seat.number)
        _rate(game, seats, ratings.rate_game)
        for seat in seats:
            seat.save(update_fields=_RATING)
        count += 1
    return count


def _rate(game: Game, seats: list[Seat], rate: Rater) -> None:
    players = [seat.user_id for seat in seats if seat.user_id]
    if len(players) < len(seats) or game.ended_at is None:
        return
    changes = rate(game.id, game.kind, players, game.winner, game.ended_at)
    game.uncounted = "" if changes else Uncounted.PAIR_LIMIT
    for seat, change in zip(seats, changes, strict=False):
        seat.rating = round(change.before)
        seat.rating_change = round(change.after) - seat.rating
        seat.provisional_after = change.provisional


def _result(seat: Seat, outcome: Outcome, *, is_solo: bool) -> Result:
    if outcome.reason == Reason.ABORTED:
        return Result.ABORTED
    if outcome.winner == seat.number:
        return Result.WIN
    return Result.DRAW if outcome.winner is None and not is_solo else Result.LOSS
