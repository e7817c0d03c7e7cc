from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.core import days
from games.leaderboards.boards import BOARDS, STREAKS, Board
from games.leaderboards.models import BEST_FIRST, Standing
from games.play.models import Seat

PAGE = 50
LAST_PAGE = 1_000_000
ENOUGH = 10


class Ranked(NamedTuple):
    rank: int
    standing: Standing

    @property
    def page(self) -> int:
        return (self.rank - 1) // PAGE + 1


class Page(NamedTuple):
    rows: list[Ranked]
    has_next: bool


def liveliest() -> Board:
    """The first board with enough people on it, or else the fullest. On an empty site it is the
    streaks, where one game earns a place."""
    sizes = {name: _living(board)[:ENOUGH].count() for name, board in BOARDS.items()}
    if any(sizes.values()):
        return BOARDS[max(sizes, key=sizes.__getitem__)]
    return next((each for each in BOARDS.values() if newcomers(each, Page([], False), 1)), STREAKS)


def page(board: Board, number: int) -> Page:
    skipped = (number - 1) * PAGE
    # The rows before this page are skipped in the index, without fetching their players.
    players = _living(board).order_by(*BEST_FIRST).values("user")[skipped : skipped + PAGE + 1]
    found = Standing.objects.filter(board=board.name, user__in=players).select_related("user")
    standings = sorted(found, key=lambda row: [getattr(row, name) for name in BEST_FIRST])
    rows = [Ranked(*ranked) for ranked in enumerate(standings, skipped + 1)]
    return Page(rows[:PAGE], len(rows) > PAGE)


def newcomers(board: Board, shown: Page, number: int) -> list[Standing]:
    """Only while the board fits on one page: a longer one isn't short of names."""
    if number > 1 or shown.has_next:
        return []
    eligible = User.objects.filter(is_active=True, is_guest=False, is_bot=False)
    return board.newcomers(eligible.exclude(pk__in=[row.standing.user_id for row in shown.rows]))


def row_of(board: Board, user: User) -> Ranked | None:
    own = _living(board).filter(user=user).first()
    if own is None:
        return None
    own.user = user
    earlier = Q(reached_at__lt=own.reached_at) | Q(reached_at=own.reached_at, user__lt=user.pk)
    ahead = _living(board).filter(
        Q(sort_key__lt=own.sort_key) | earlier, sort_key__lte=own.sort_key
    )
    return Ranked(ahead.count() + 1, own)


def _living(board: Board) -> QuerySet[Standing]:
    now = timezone.now()
    living = Q(lapses_at__gt=now)
    yesterday = days.today() - days.ONE_DAY
    if board is STREAKS and now < days.lapse_of(yesterday):
        # For an hour after midnight, a streak lives on in a game that is still being played.
        playing = Seat.objects.filter(user=OuterRef("user"), day=yesterday, result="")
        living |= Q(Exists(playing), lapses_at=days.end_of(yesterday))
    return Standing.objects.filter(living, board=board.name)
