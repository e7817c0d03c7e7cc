from accounts.locks import lock_players
from accounts.models import User
from games.play.models import Seat
from games.play.storage.match import Match, lock


def lock_with_games(user: User, *others: User) -> list[Match]:
    """Lock a player's running games and everybody in them, and return the games.

    All the games come first and then all the people at once, in the order in which a move takes
    its locks, so that ending several games in one transaction can't deadlock.
    """
    running = Seat.objects.filter(user=user, result="").order_by("game_id")
    matches = [lock(game_id) for game_id in running.values_list("game", flat=True)]
    seated = [seat.user_id for match in matches for seat in match.seats if seat.user_id]
    lock_players([user.pk, *seated, *(other.pk for other in others)])
    return [match for match in matches if not match.is_over]
