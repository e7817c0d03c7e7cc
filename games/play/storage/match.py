"""A stored game brought to life: its row, its seats, and its state by replay."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import days
from games.core.ids import is_id
from games.core.refusals import Refusal, unauthenticated
from games.play import refusals
from games.play.kinds import KINDS
from games.play.models import Game, Seat
from games.play.storage import fast_read
from games.rules.base import Json, replay


class Match:
    def __init__(self, game: Game, seats: Iterable[Seat]) -> None:
        self.game = game
        self.seats = sorted(seats, key=lambda seat: seat.number)
        self.kind = KINDS[game.kind]
        self.rules = self.kind.rules
        self.state: Any = replay(self.rules, game.setup, game.moves)
        if game.resigned_by is not None:
            self.state = self.rules.resign(self.state, game.resigned_by)

    @property
    def ply(self) -> int:
        return len(self.game.moves)

    @property
    def is_over(self) -> bool:
        return self.game.turn is None

    @property
    def mover(self) -> Seat | None:
        return None if self.game.turn is None else self.seats[self.game.turn]

    @property
    def is_sealed(self) -> bool:
        """Others may still be playing for this game's secret."""
        return self.game.day is not None and timezone.now() < days.lapse_of(self.game.day)

    def view(self, seat: int | None) -> Json:
        return self.rules.view(self.state, seat, sealed=self.is_sealed)

    def is_open_to(self, seat: int | None) -> bool:
        """Whether that seat, or a spectator, may know the whole game."""
        return self.is_over and (seat is not None or not self.is_sealed)

    def seat_of(self, user_id: int | None) -> int | None:
        if user_id is None:
            return None
        return next((seat.number for seat in self.seats if seat.user_id == user_id), None)

    def own_seat(self, user: User) -> Seat:
        for seat in self.seats:
            if seat.user and seat.user.pk == user.pk:
                # A socket may outlive a ban.
                if not seat.user.is_active:
                    raise unauthenticated()
                return seat
        raise Refusal("forbidden", _("You are only watching this game."))


def load(game_id: str) -> Match:
    return _read(game_id, lock=False)


def lock(game_id: str) -> Match:
    """The game, held against every other writer until the transaction ends."""
    return _read(game_id, lock=True)


def _read(game_id: str, *, lock: bool) -> Match:
    found = fast_read.seats_of(game_id, lock=lock) if is_id(game_id) else []
    if not found:
        raise refusals.no_such_game()
    return Match(found[0].game, found)


def lock_players(user_ids: Iterable[int]) -> None:
    """Serialises what is done to these players. Always in one order, and after any game's lock."""
    players = User.objects.select_for_update(no_key=True).filter(pk__in=user_ids)
    list(players.order_by("pk").values_list("pk"))
