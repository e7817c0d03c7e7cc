"""Every ending meets here, in the transaction that causes it."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from games.play.models import Game, Result, Seat
from games.play.storage.match import Match, lock_players
from games.ratings import actions as ratings
from games.rules.base import Outcome, Reason

# Called, with the players locked, for each game that ends and counts on a leaderboard. Apps above
# this one add themselves when they are ready.
ON_RANKED_FINISH: list[Callable[[Match], None]] = []


def finish(match: Match, outcome: Outcome) -> None:
    game = match.game
    counts = game.ranked and outcome.reason != Reason.ABORTED
    if counts:
        lock_players(seat.user_id for seat in match.seats if seat.user_id)
    # Read after the lock, so that a player's games end in the order in which they are rated.
    game.ended_at = timezone.now()
    game.winner, game.reason = outcome.winner, outcome.reason.value
    game.save(update_fields=["winner", "reason", "ended_at", "resigned_by"])

    if counts and game.rated:
        _rate(game, match.seats)
    for seat in match.seats:
        seat.result = _result(match, seat, outcome)
        seat.turns = len(game.moves[seat.number :: len(match.seats)])
        seat.save(update_fields=["result", "turns", "rating", "rating_change"])
    if counts:
        for listener in ON_RANKED_FINISH:
            listener(match)


@transaction.atomic
def recompute_ratings() -> int:
    """Rate every rated game again, in the order in which they ended. Returns how many."""
    lock_players(Seat.objects.filter(game__rated=True).values("user"))  # type: ignore[arg-type]
    ratings.forget_all()
    games = Game.objects.filter(rated=True, ended_at__isnull=False).exclude(reason=Reason.ABORTED)
    games = games.defer("setup", "moves").order_by("ended_at", "pk").prefetch_related("seats")
    count = 0
    for game in games.iterator(chunk_size=500):
        seats = sorted(game.seats.all(), key=lambda seat: seat.number)
        _rate(game, seats)
        for seat in seats:
            seat.save(update_fields=["rating", "rating_change"])
        count += 1
    return count


def _rate(game: Game, seats: list[Seat]) -> None:
    players = [seat.user_id for seat in seats if seat.user_id]
    if len(players) < len(seats) or game.ended_at is None:
        return
    changes = ratings.rate_game(game.id, game.kind, players, game.winner, game.ended_at)
    for seat, change in zip(seats, changes, strict=False):
        seat.rating = round(change.before)
        seat.rating_change = round(change.after) - seat.rating


def _result(match: Match, seat: Seat, outcome: Outcome) -> Result:
    if outcome.reason == Reason.ABORTED:
        return Result.ABORTED
    if outcome.winner == seat.number:
        return Result.WIN
    return Result.DRAW if outcome.winner is None and not match.kind.is_solo else Result.LOSS
