from django.db.models import Prefetch
from django.utils.translation import gettext as _

from accounts.models import User
from games.play.kinds import KINDS
from games.play.models import Game, Seat
from games.play.storage.match import Match
from games.rules.base import Reason


class RunningGame:
    """An unfinished game, as one of its players sees it in a list."""

    def __init__(self, game: Game, user: User) -> None:
        self.game = game
        seats = list(game.seats.all())
        self.is_my_turn = any(s.user_id == user.pk and s.number == game.turn for s in seats)
        self.opponent = next((seat for seat in seats if seat.user_id != user.pk), None)
        self.opponent_name = shown_name(self.opponent) if self.opponent else None


def with_players() -> Prefetch:
    return Prefetch("seats", Seat.objects.select_related("user").order_by("number"))


def running_games(user: User | None) -> list[RunningGame]:
    """Those where the player is to move come first."""
    if user is None:
        return []
    games = Game.objects.filter(seats__user=user, seats__result="").defer("setup", "moves")
    running = [RunningGame(game, user) for game in games.prefetch_related(with_players())]
    return sorted(running, key=lambda row: (not row.is_my_turn, row.game.due_at))


def shown_name(seat: Seat) -> str:
    """As `Seat.name`, but in the reader's language."""
    if seat.level:
        return str(KINDS[seat.kind].levels[seat.level - 1].name)
    return seat.alias or shown_name_of(seat.user)


def shown_name_of(user: User | None) -> str:
    return user.shown_name if user else _("Anonymous")


def headline(match: Match) -> str:
    title = _("Word of the day") if match.game.day else str(match.kind.title)
    return f"{title}: {' — '.join(map(shown_name, match.seats))}"


def summary(match: Match) -> str:
    """A line for a link's preview. It names no word."""
    game = match.game
    if not match.is_over:
        return _("The game is on. Watch it live.")
    if game.reason == Reason.ABORTED:
        return _("The game was called off.")
    if match.kind.is_solo:
        if game.winner is None:
            return _("The word wasn't found. Step through the guesses.")
        return _("The word was found on guess %(number)d.") % {"number": match.ply}
    if game.winner is None:
        return _("A draw. Step through the moves.")
    name = shown_name(match.seats[game.winner])
    return _("Winner: %(name)s. Step through the moves.") % {"name": name}
