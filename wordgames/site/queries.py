from accounts.models import User
from games.play.models import Seat


def is_newcomer(player: User | None) -> bool:
    """Whether the player has yet to finish a game."""
    return not player or not Seat.objects.filter(user=player).exclude(result="").exists()


def usual_level(player: User | None, kind: str) -> int:
    """The level at which the player last met the computer; the easiest for a first game."""
    if not player:
        return 1
    computers = Seat.objects.filter(game__seats__user=player, kind=kind, level__isnull=False)
    return computers.order_by("-id").values_list("level", flat=True).first() or 1
