"""A stored game brought to life: its row, its seats, and its state by replay."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.core import damage, days
from games.core.ids import is_id
from games.core.refusals import Refusal, unauthenticated
from games.dictionary import lexicon
from games.dictionary.lexicon import Lexicon
from games.play.kinds import KINDS, opponent_in, refusals
from games.play.kinds.opponents import Opponent
from games.play.models import Game, Seat, Source
from games.play.storage import fast_read
from games.play.terms import is_slow
from games.rules.base import Json, replay


class Match:
    is_locked = False

    def __init__(self, game: Game, seats: Iterable[Seat]) -> None:
        self.game = game
        self.seats = sorted(seats, key=lambda seat: seat.number)
        self.kind = KINDS[game.kind]
        self.rules = self.kind.rules
        self.state: Any = replay(self.rules, game.setup, game.moves)
        if game.resigned_by is not None:
            self.state = self.rules.resign(self.state, game.resigned_by)

    @cached_property
    def words(self) -> Lexicon:
        """The one dictionary by which this match is judged and spelt."""
        return lexicon.current()

    @property
    def computer(self) -> Opponent | None:
        """Whom the computer plays as, if it plays."""
        return next(filter(None, map(opponent_in, self.seats)), None)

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
    def is_between_people(self) -> bool:
        """Each of whom the site knows, as it doesn't the second at one device."""
        is_local = self.game.source == Source.LOCAL
        return len(self.seats) > 1 and not is_local and not any(seat.level for seat in self.seats)

    @property
    def is_slow(self) -> bool:
        return self.is_between_people and is_slow(self.game.turn_seconds)

    @property
    def is_pausable(self) -> bool:
        """Whether its clock runs only while its one player has it in view."""
        game = self.game
        return (
            game.wait and bool(game.turn_seconds) and not (self.is_between_people or self.is_over)
        )

    @property
    def is_paused(self) -> bool:
        has_moved = any(not seat.level and seat.number < self.ply for seat in self.seats)
        return self.is_pausable and not (has_moved and self.game.needs_presence)

    @property
    def is_sealed(self) -> bool:
        """Others may still be playing for this game's secret."""
        day = self.game.day
        return self.game.sealed or (day is not None and timezone.now() < days.lapse_of(day))

    def view(self, seat: int | None) -> Json:
        view = self.rules.view(self.state, seat, sealed=self.is_sealed)
        return view | {"secret": None} if self._withholds_secret else view

    def setters_view(self) -> Json:
        """No seal holds against whoever set the word."""
        return self.rules.view(self.state, None)

    def secret_set_by(self, user_id: int | None) -> str | None:
        """A player's own word, for their own page. No snapshot has it."""
        is_theirs = self.is_set_by(user_id) and not (self.game.sealed and self.game.binding)
        return self.words.spelling(self.game.setup["secret"]) if is_theirs else None

    def is_open_to(self, seat: int | None) -> bool:
        """Whether that seat, or a spectator, may know the whole game."""
        if not self.is_over or self._withholds_secret:
            return False
        return seat is not None or not self.is_sealed

    @property
    def _withholds_secret(self) -> bool:
        return self.game.sealed and self.game.winner is None

    def is_set_by(self, user_id: int | None) -> bool:
        return user_id is not None and user_id == self.game.setter_id

    def seat_of(self, user_id: int | None) -> int | None:
        if user_id is None:
            return None
        return next((seat.number for seat in self.seats if seat.user_id == user_id), None)

    def opponent_of(self, seat: Seat) -> Seat:
        return self.seats[1 - seat.number]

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
    match = _read(game_id, lock=True)
    match.is_locked = True
    return match


def load_for(game_id: str, user: User | None) -> Match:
    """For somebody who asks to see it."""
    match = load(game_id)
    game, is_seated = match.game, match.seat_of(user.pk if user else None) is not None
    if game.members_only and not is_seated and not clubs.is_in(game.club_id, user):
        raise refusals.no_such_game()
    return match


def replayed(games: Iterable[Game]) -> list[Match]:
    """Stored games that have their seats at hand, without any that is damaged."""
    found = []
    for game in games:
        with suppress(damage.Damaged):
            found.append(_replay(game, game.seats.all()))
    return found


def _read(game_id: str, *, lock: bool) -> Match:
    with damage.reading(Game, game_id, *damage.UNREADABLE):
        found = fast_read.seats_of(game_id, lock=lock) if is_id(game_id) else []
    if not found:
        raise refusals.no_such_game()
    return _replay(found[0].game, found)


def _replay(game: Game, seats: Iterable[Seat]) -> Match:
    with damage.reading(Game, game.pk, Exception):
        match = Match(game, seats)
        # SQLite gives None for a date that it can't make out.
        if not game.started_at or game.turn not in (None, match.rules.turn(match.state)):
            raise ValueError("The row disagrees with itself")
    return match


def seat_in(match: Match, user: User) -> Seat:
    return next(seat for seat in match.seats if seat.user_id == user.pk)
