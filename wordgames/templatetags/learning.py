from typing import Any

from django import template

from accounts.models import User
from games.puzzles.queries import record_of
from games.records.charts import rating_graph

register = template.Library()


@register.inclusion_tag("puzzles/rating.html")
def puzzle_rating(user: User | None) -> dict[str, Any]:
    """A card with the graph; nothing for a player who has tried no puzzle."""
    record = record_of(user or None)
    return {"record": record, "graph": rating_graph(record.latest)}
