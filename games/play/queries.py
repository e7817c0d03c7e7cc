from datetime import datetime

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.play.kinds import KINDS
from games.play.kinds.opponents import opponent_in
from games.play.models import Game, Seat
from games.play.storage.match import Match
from games.play.terms import is_slow
from games.rules.base import Reason


class RunningGame:
    """An unfinished game, as one of its players sees it in a list."""

    def __init__(self, game: Game, user: User) -> None:
        self.game = game
        seats = list(game.seats.all())
        self.is_my_turn = any(s.user_id == user.pk and s.number == game.turn for s in seats)
        self.opponent = next((seat for seat in seats if seat.user_id != user.pk), None)
        self.opponent_name = shown_name(self.opponent) if self.opponent else None
        is_person = self.opponent is not None and not self.opponent.level
        self.is_slow = is_person and is_slow(game.turn_seconds)
        self.is_unopened = any(s.user_id == user.pk and s.number in game.waiting_for for s in seats)
        self.is_awaited = is_person and (self.is_my_turn or self.is_unopened)


def with_players() -> Prefetch:
    return Prefetch("seats", Seat.objects.select_related("user").order_by("number"))


def running_games(user: User | None) -> list[RunningGame]:
    """Those where the player is to move come first."""
    if user is None:
        return []
    games = Game.objects.filter(seats__user=user, seats__result="").defer("setup", "moves")
    running = [RunningGame(game, user) for game in games.prefetch_related(with_players())]
    return sorted(running, key=_by_urgency)


def running_matches(user: User) -> list[Match]:
    """In the same order."""
    games = Game.objects.filter(seats__user=user, seats__result="").select_related("setter")
    rows = [RunningGame(game, user) for game in games.prefetch_related(with_players())]
    return [Match(row.game, row.game.seats.all()) for row in sorted(rows, key=_by_urgency)]


def _by_urgency(row: RunningGame) -> tuple[bool, bool, datetime | None]:
    return not (row.is_my_turn or row.is_unopened), not row.is_awaited, row.game.due_at


def turns_waiting(user: User) -> QuerySet[Seat]:
    """The player's seats where a person is waiting for their move, the most urgent first."""
    others = Seat.objects.filter(game=OuterRef("game"), user__isnull=False).exclude(user=user)
    seats = Seat.objects.filter(Exists(others), user=user, result="", number=F("game__turn"))
    return seats.order_by("game__due_at")


def words_set(user: User, since: datetime) -> QuerySet[Game]:
    """Games for the player's own words that are running, or have ended since then."""
    games = user.words_set.filter(Q(ended_at=None) | Q(ended_at__gt=since), binding=False)
    return games.defer("setup", "moves").order_by("-started_at").prefetch_related(with_players())


def shown_name(seat: Seat) -> str:
    """As `Seat.name`, but in the reader's language."""
    if opponent := opponent_in(seat):
        return str(opponent.name)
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
