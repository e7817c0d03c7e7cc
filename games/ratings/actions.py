from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F

from games.ratings import glicko, queries
from games.ratings.models import Rating, RatingChange

# So that two friends can't farm each other.
PAIR_GAMES, PAIR_WINDOW = 10, timedelta(hours=24)


def rate_game(
    game_id: str, kind: str, user_ids: Sequence[int], winner: int | None, at: datetime
) -> list[RatingChange]:
    """Move both players' ratings, and return the changes by seat: none if the pair is over its
    limit. The caller holds both players' locks, in the transaction that ends the game."""
    recent = RatingChange.objects.filter(
        user=user_ids[0], opponent=user_ids[1], at__gt=at - PAIR_WINDOW
    )
    if recent.count() >= PAIR_GAMES:
        return []

    before = queries.skills(user_ids, kind, at)
    changes = []
    for seat, user_id in enumerate(user_ids):
        score = 0.5 if winner is None else float(winner == seat)
        after = glicko.after_period(before[seat], [(before[1 - seat], score)])
        values = {**after._asdict(), "played_at": at}
        if not Rating.objects.filter(user=user_id, kind=kind).update(
            **values, games=F("games") + 1
        ):
            Rating.objects.create(user_id=user_id, kind=kind, games=1, **values)
        changes.append(
            RatingChange(
                user_id=user_id,
                opponent_id=user_ids[1 - seat],
                kind=kind,
                game_id=game_id,
                before=before[seat].rating,
                after=after.rating,
                at=at,
            )
        )
    return RatingChange.objects.bulk_create(changes)


def forget_all() -> None:
    RatingChange.objects.all().delete()
    Rating.objects.all().delete()
