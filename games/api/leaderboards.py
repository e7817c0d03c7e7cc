from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY
from games.api.schemas import answers
from games.leaderboards import queries
from games.leaderboards.boards import board_named
from games.rules.base import Json

router = Router(tags=["players"])


class LeaderboardRow(BaseModel):
    rank: int
    name: str
    value: int | float = Field(description="A rating, mean guesses, days, or the level beaten")
    count: int | None = Field(description="Games played; on `computer`, the turns of the win")


class Leaderboard(BaseModel):
    items: list[LeaderboardRow]
    next: str | None


@router.get("/leaderboards/{board}", response=answers({200: Leaderboard}), auth=ANYBODY)
def read_leaderboard(
    request: HttpRequest,
    board: str,
    page: int = Query(1, ge=1, le=queries.LAST_PAGE),
) -> Json:
    """A page of `slovoboy`, `bulls-duel`, `bulls`, `streaks` or `computer`, best first."""
    found = queries.page(board_named(board), page)
    return {
        "items": [
            {
                "rank": rank,
                "name": row.user.name,
                "value": int(row.value) if row.value.is_integer() else round(row.value, 2),
                "count": row.count or None,
            }
            for rank, row in found.rows
        ],
        "next": request.build_absolute_uri(f"?page={page + 1}") if found.has_next else None,
    }
