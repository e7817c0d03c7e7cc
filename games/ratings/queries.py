from collections.abc import Sequence
from datetime import datetime

from games.ratings.glicko import Skill
from games.ratings.models import Rating


def skills(user_ids: Sequence[int], kind: str, moment: datetime) -> list[Skill]:
    """Each player's skill at that moment, in the order asked."""
    rated = Rating.objects.filter(user__in=user_ids, kind=kind)
    known = {rating.user_id: rating.skill_at(moment) for rating in rated}
    return [known.get(user_id, Skill()) for user_id in user_ids]
