from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_players
from accounts.models import User
from games.leaderboards.boards import BOARDS, Board
from games.leaderboards.models import Standing
from games.play.storage.match import Match

BATCH = 500


def record_game(match: Match) -> None:
    """A ranked game has ended, in this transaction."""
    boards = [board for board in BOARDS.values() if board.is_moved_by(match.game)]
    if boards:
        refresh([seat.user_id for seat in match.seats if seat.user_id], boards)


def refresh(user_ids: Sequence[int], boards: Collection[Board] = BOARDS.values()) -> None:
    """Work these players' rows out anew. The caller holds their locks."""
    Standing.objects.filter(user__in=user_ids, board__in=[board.name for board in boards]).delete()
    rows = []
    for board in boards:
        for row in board.measure(user_ids):
            row.board = board.name
            rows.append(row)
    if rows:
        listed = User.objects.filter(pk__in=user_ids, is_active=True, is_guest=False, is_bot=False)
        listed_ids = set(listed.values_list("pk", flat=True))
        Standing.objects.bulk_create(row for row in rows if row.user_id in listed_ids)


def rebuild() -> int:
    """Work every row out anew, a few players at a time so that play goes on. Returns how many."""
    user_ids = list(User.objects.filter(is_guest=False).order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(user_ids), BATCH):
        batch = user_ids[start : start + BATCH]
        with transaction.atomic():
            lock_players(batch)
            refresh(batch)
    return Standing.objects.filter(lapses_at__gt=timezone.now()).count()
