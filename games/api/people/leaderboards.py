from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from games.api.callers import ANYBODY
from games.api.schemas import answers
from games.leaderboards import queries
from games.leaderboards.boards import board_named
from games.leaderboards.models import Standing
from games.rules.base import Json

router = Router(tags=["players"])


class Newcomer(BaseModel):
    name: str
    value: int | float = Field(description="A rating, mean guesses, days, or the level beaten")
    count: int | None = Field(description="Games played; on `computer`, the turns of the win")


class LeaderboardRow(Newcomer):
    rank: int


class Leaderboard(BaseModel):
    items: list[LeaderboardRow]
    next: str | None
    provisional: list[Newcomer] = Field(description="Not ranked yet; only on a board of one page")


@router.get("/leaderboards/{board}", response=answers({200: Leaderboard}), auth=ANYBODY)
def read_leaderboard(
    request: HttpRequest,
    board: str,
    page: int = Query(1, ge=1, le=queries.LAST_PAGE),
) -> Json:
    """A page of `slovoboy`, `bulls-duel`, `bulls`, `streaks` or `computer`, best first."""
    shown = board_named(board)
    found = queries.page(shown, page)
    return {
        "items": [{"rank": rank, **_describe(row)} for rank, row in found.rows],
        "provisional": [_describe(row) for row in queries.newcomers(shown, found, page)],
        "next": request.build_absolute_uri(f"?page={page + 1}") if found.has_next else None,
    }


def _describe(row: Standing) -> Json:
    return {
        "name": row.user.name,
        "value": int(row.value) if row.value.is_integer() else round(row.value, 2),
        "count": row.count or None,
    }
