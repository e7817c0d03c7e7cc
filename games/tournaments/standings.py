"""A tournament as it stands, read once and then told to any number of players."""

from functools import cached_property
from typing import NamedTuple

from accounts import names
from accounts.models import User
from games.rules.base import Json
from games.tournaments import queries
from games.tournaments.formats import arena, marathon, round_robin
from games.tournaments.formats.base import Place, Score
from games.tournaments.models import Format, Pairing, State, Tournament

# What a socket carries, however many play.
TOP, BOARDS = 30, 4


class Row(NamedTuple):
    """An entrant. A thousand of them are read every second, so they aren't made into models."""

    score: Score
    user_id: int | None
    name: str
    status: str
    game_id: str


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        entrants = tournament.entrants.order_by("pk").values_list(
            *("pk", "points", "games", "wins", "user", "alias", "status", "game_id"),
            *("user__username", "user__is_deleted", "user__is_pupil"),
        )
        self.rows: dict[int, Row] = {}
        for pk, points, games, wins, user_id, alias, status, game_id, name, gone, pupil in entrants:
            shown = alias or (names.PUPIL if pupil else name)
            shown = names.ANONYMOUS if gone or not shown else shown
            self.rows[pk] = Row(Score(pk, points, games, wins), user_id, shown, status, game_id)
        self.places = self._rank()
        self._by_user = {row.user_id: row for row in self.rows.values() if row.user_id}
        self._by_entrant = {place.score.player: place for place in self.places}

    @cached_property
    def pairings(self) -> list[Pairing]:
        return list(self.tournament.pairings.order_by("number", "pk"))

    def _rank(self) -> list[Place]:
        scores = [row.score for row in self.rows.values()]
        if self.tournament.format == Format.ARENA:
            return arena.rank(scores)
        if self.tournament.format == Format.MARATHON:
            return marathon.rank(len(self.tournament.secrets), scores)
        left = [pk for pk, row in self.rows.items() if row.status == "left"]
        played = [
            round_robin.Played((each.first_id, each.second_id), each.winner, each.is_forfeit)
            for each in self.pairings
            if each.is_over and each.second_id
        ]
        return round_robin.rank(list(self.rows), left, played)

    def line(self, place: Place) -> Json:
        row, score = self.rows[place.score.player], place.score
        is_over = self.tournament.state == State.FINISHED
        return {
            "rank": place.rank,
            "name": row.name,
            "points": score.points,
            "games": score.games,
            "wins": score.wins,
            "status": "in" if is_over and row.status == "paused" else row.status,
        }

    def common(self, skip: int = 0, most: int = TOP) -> Json:
        """What anybody who may see the tournament may know. It holds no secret."""
        held = self.tournament
        return {
            "id": held.id,
            "url": held.get_absolute_url(),
            "name": held.name,
            "format": held.format,
            "kind": held.kind,
            "state": held.state,
            "called_off": held.is_called_off,
            "club": held.club_id,
            "rated": held.rated,
            "turn_seconds": held.turn_seconds,
            "minutes": held.minutes,
            "count": len(held.secrets) or None,
            "starts_at": held.starts_at and held.starts_at.isoformat(),
            "ends_at": held.ends_at and held.ends_at.isoformat(),
            "players": len(self.rows),
            "playing": sum(bool(row.game_id) for row in self.rows.values()),
            "standings": [self.line(place) for place in self.places[skip : skip + most]],
            "rounds": self._rounds() if held.format == Format.ROUND_ROBIN else [],
        }

    def own(self, user: User | None) -> Json:
        row = self._by_user.get(user.pk) if user else None
        place = row and self._by_entrant.get(row.score.player)
        return {
            "game": (row and row.game_id) or None,
            "status": row and row.status,
            "own": place and self.line(place),
        }

    def boards(self) -> list[Json]:
        """The leaders' running games, as a spectator sees them."""
        if self.tournament.state != State.RUNNING or self.tournament.format == Format.MARATHON:
            return []
        playing = (self.rows[place.score.player].game_id for place in self.places)
        game_ids = list(dict.fromkeys(filter(None, playing)))[:BOARDS]
        return [
            {
                "url": match.game.get_absolute_url(),
                "players": [seat.name for seat in match.seats],
                "turn": match.game.turn,
                "view": _glimpse(match.view(None)),
            }
            for match in queries.matches(game_ids)
            if not match.is_over and queries.may_show(self.tournament, match)
        ]

    def _rounds(self) -> list[list[Json]]:
        rounds: list[list[Json]] = [[] for _ in {each.number for each in self.pairings}]
        for each in self.pairings:
            seated = [self.rows[pk].name for pk in (each.first_id, each.second_id) if pk]
            result = {"over": each.is_over, "winner": each.winner, "forfeit": each.is_forfeit}
            rounds[each.number].append({"players": seated, "game": each.game_id or None, **result})
        return rounds


def _glimpse(view: Json) -> Json:
    """Enough for a small picture: a board, or the latest answers."""
    if "guesses" in view:
        return {"guesses": view["guesses"][-8:]}
    return {name: view[name] for name in ("letters", "owners") if name in view}
