from collections.abc import Iterable

from accounts.models import User


def lock_players(user_ids: Iterable[int]) -> None:
    """Serialises what is done to these players. Always in one order, and after any game's lock."""
    players = User.objects.select_for_update(no_key=True).filter(pk__in=user_ids)
    list(players.order_by("pk").values_list("pk"))
