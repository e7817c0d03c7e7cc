from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Count

from games.core.sql import save_all
from games.ratings import glicko
from games.ratings.models import Rating, RatingChange

# So that two friends can't farm each other.
PAIR_GAMES, PAIR_WINDOW = 10, timedelta(hours=24)


def rate_game(
    game_id: str, kind: str, user_ids: Sequence[int], winner: int | None, at: datetime
) -> list[RatingChange]:
    """Move both players' ratings, and return the changes by seat: none if the pair is over its
    limit. The caller holds both players' locks, in the transaction that ends the game."""
    if tuple(user_ids) in over_limit(user_ids[:1], at):
        return []
    stored = {row.user_id: row for row in Rating.objects.filter(user__in=user_ids, kind=kind)}
    before = [stored[pk].skill_at(at) if pk in stored else glicko.Skill() for pk in user_ids]
    rated = after_game(game_id, kind, user_ids, before, winner, at)
    for after, change in rated:
        row = stored.setdefault(change.user_id, Rating(user_id=change.user_id, kind=kind))
        row.rating, row.deviation, row.volatility = after
        row.games, row.played_at = row.games + 1, at
    save_all(list(stored.values()), *glicko.Skill._fields, "games", "played_at")
    return RatingChange.objects.bulk_create(change for _after, change in rated)


def over_limit(user_ids: Sequence[int], at: datetime) -> set[tuple[int, ...]]:
    """Each of these players with any opponent against whom the day's rated games are used up."""
    recent = RatingChange.objects.filter(user__in=user_ids, at__gt=at - PAIR_WINDOW)
    pairs = recent.values_list("user", "opponent").annotate(games=Count("pk"))
    return {(user, opponent) for user, opponent, _ in pairs.filter(games__gte=PAIR_GAMES)}


def after_game(
    game_id: str,
    kind: str,
    user_ids: Sequence[int],
    before: Sequence[glicko.Skill],
    winner: int | None,
    at: datetime,
) -> list[tuple[glicko.Skill, RatingChange]]:
    """Each seat's new skill and the record of it, with nothing saved."""
    rated = []
    for seat, user_id in enumerate(user_ids):
        score = 0.5 if winner is None else float(winner == seat)
        after = glicko.after_period(before[seat], [(before[1 - seat], score)])
        change = RatingChange(
            user_id=user_id,
            opponent_id=user_ids[1 - seat],
            kind=kind,
            game_id=game_id,
            before=before[seat].rating,
            after=after.rating,
            provisional=after.provisional,
            at=at,
        )
        rated.append((after, change))
    return rated


def forget_all() -> None:
    RatingChange.objects.all().delete()
    Rating.objects.all().delete()
