from collections.abc import Collection
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils.timezone import now

from accounts.models import User
from games.clubs.naming import Names
from games.core.damage import readable
from games.core.sql import many
from games.play.models import EARNED, Game, Result, Seat
from games.play.naming import shown_name
from games.play.storage.match import Match, replayed
from games.play.terms import is_slow


class RunningGame:
    """An unfinished game, as one of its players sees it in a list."""

    def __init__(self, game: Game, user: User, names: Names) -> None:
        self.game = game
        seats = list(game.seats.all())
        self.is_my_turn = any(s.user_id == user.pk and s.number == game.turn for s in seats)
        self.opponent = next((seat for seat in seats if seat.user_id != user.pk), None)
        self.opponent_name = shown_name(self.opponent, names) if self.opponent else None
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
    games, names = games.prefetch_related(with_players()), Names.read_by(user)
    return sorted((RunningGame(game, user, names) for game in readable(games)), key=_by_urgency)


def running_matches(user: User) -> list[Match]:
    """In the same order."""
    return matches([row.game.pk for row in running_games(user)])


def _by_urgency(row: RunningGame) -> tuple[bool, bool, float]:
    due = row.game.due_at.timestamp() if row.game.due_at else 0
    return not (row.is_my_turn or row.is_unopened), not row.is_awaited, due


def turns_waiting(user_ids: Collection[int]) -> QuerySet[Seat]:
    """These players' seats where a person is waiting for their move, the most urgent first."""
    people = Seat.objects.filter(game=OuterRef("game"), user__isnull=False)
    own = Seat.objects.filter(user__in=many(user_ids), result="", number=F("game__turn"))
    return own.filter(Exists(people.exclude(pk=OuterRef("pk")))).order_by("game__due_at")


def words_set(user: User, since: datetime, most: int) -> list[Game]:
    """Games for the player's own words that are running, or have ended since then. A club's are
    on its own page."""
    games = user.words_set.filter(Q(ended_at=None) | Q(ended_at__gt=since))
    games = games.filter(binding=False, members_only=False).defer("setup", "moves")
    return readable(games.order_by("-started_at").prefetch_related(with_players()), slice(most))


def matches(game_ids: list[str]) -> list[Match]:
    """In the same order, without any that is damaged."""
    games = Game.objects.select_related("setter").prefetch_related(with_players())
    by_id = {game.pk: game for game in readable(games.filter(pk__in=game_ids))}
    return replayed(by_id[each] for each in game_ids if each in by_id)


def has_played_computer(user: User, kind: str) -> bool:
    games = Game.objects.filter(kind=kind, seats__user=user).filter(seats__level__gt=0)
    return games.exclude(moves=[]).exists()


def would_be_first_win(match: Match, seat: Seat) -> bool:
    """Whether this player has beaten the computer, unaided, in no earlier game."""
    beaten = Seat.objects.filter(game__seats__user=seat.user_id, level__gt=0, result=Result.LOSS)
    earlier = beaten.filter(EARNED, game__ended_at__lt=match.game.ended_at or now())
    return match.computer is not None and match.game.is_earned and not earlier.exists()
