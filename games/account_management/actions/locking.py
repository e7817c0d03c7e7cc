from accounts.locks import lock_players
from accounts.models import User
from games.play.actions import lock_running


def lock_with_games(user: User, *others: User) -> None:
    """Lock a player's running games and everybody in them.

    All the games come first and then all the people at once, in the order in which a move takes
    its locks, so that ending several games in one transaction can't deadlock.
    """
    seats = [seat for match in lock_running(user) for seat in match.seats]
    seated = [seat.user_id for seat in seats if seat.user_id]
    lock_players([user.pk, *seated, *(other.pk for other in others)])
