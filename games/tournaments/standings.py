"""A tournament as it stands, read once and then told to any number of players."""

from functools import cached_property
from typing import NamedTuple

from accounts.models import User
from games.clubs.naming import Names
from games.play import naming
from games.play.queries import matches
from games.play.storage.match import Match
from games.rules.base import Json
from games.tournaments import queries
from games.tournaments.formats import arena, marathon, round_robin
from games.tournaments.formats.base import Place, Score
from games.tournaments.models import Entrant, Format, Pairing, State, Tournament

# What a socket carries, however many play.
TOP, BOARDS = 30, 4


class Person(NamedTuple):
    pk: int
    username: str
    is_deleted: bool
    is_pupil: bool


class EntrantRow(NamedTuple):
    """An entrant. A thousand of them are read every second, so they aren't made into models."""

    score: Score
    person: Person | None
    status: str
    game_id: str


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        entrants = tournament.entrants.order_by("pk").values_list(
            *("pk", "points", "games", "wins", "status", "game_id"),
            *("user", "user__username", "user__is_deleted", "user__is_pupil"),
        )
        self.rows: dict[int, EntrantRow] = {}
        for pk, points, games, wins, status, game_id, *who in entrants:
            shown = Entrant.Status.LEFT.value if status == Entrant.Status.REMOVED else status
            person = Person(*who) if who[0] else None
            self.rows[pk] = EntrantRow(Score(pk, points, games, wins), person, shown, game_id)
        self.places = self._rank()
        self._by_user = {row.person.pk: row for row in self.rows.values() if row.person}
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
            round_robin.Meeting((each.first_id, each.second_id), each.winner, each.is_forfeit)
            for each in self.pairings
            if each.is_over and each.second_id
        ]
        return round_robin.rank(list(self.rows), left, played)

    def name_of(self, entrant_id: int, names: Names) -> str:
        return names.of(self.rows[entrant_id].person, self.tournament.club_id)

    def is_void(self, pairing: Pairing) -> bool:
        """One of its players left a round robin early, so that it counts for neither."""
        seated = (pairing.first_id, pairing.second_id)
        return pairing.second_id is not None and not all(pk in self._by_entrant for pk in seated)

    def line(self, place: Place, names: Names) -> Json:
        row, score = self.rows[place.score.player], place.score
        is_over = self.tournament.state == State.FINISHED
        return {
            "rank": place.rank,
            "name": self.name_of(score.player, names),
            "points": score.points,
            "games": score.games,
            "wins": score.wins,
            "status": "in" if is_over and row.status == "paused" else row.status,
        }

    def common(self, names: Names, skip: int = 0, most: int = TOP) -> Json:
        """What anybody who may see the tournament may know. It holds no secret."""
        tournament = self.tournament
        return {
            "id": tournament.id,
            "url": tournament.get_absolute_url(),
            "name": tournament.name,
            "format": tournament.format,
            "kind": tournament.kind,
            "state": tournament.state,
            "called_off": tournament.is_called_off,
            "club": tournament.club_id,
            "rated": tournament.rated,
            "turn_seconds": tournament.turn_seconds,
            "minutes": tournament.minutes,
            "count": len(tournament.secrets) or None,
            "starts_at": tournament.starts_at and tournament.starts_at.isoformat(),
            "ends_at": tournament.ends_at and tournament.ends_at.isoformat(),
            "players": len(self.rows),
            "playing": sum(bool(row.game_id) for row in self.rows.values()),
            "standings": [self.line(place, names) for place in self.places[skip : skip + most]],
            "rounds": self._rounds(names) if tournament.format == Format.ROUND_ROBIN else [],
        }

    def own(self, user: User | None, names: Names) -> Json:
        row = self._by_user.get(user.pk) if user else None
        place = row and self._by_entrant.get(row.score.player)
        return {
            "game": (row and row.game_id) or None,
            "status": row and row.status,
            "own": place and self.line(place, names),
        }

    @cached_property
    def _leaders_games(self) -> list[Match]:
        if self.tournament.state != State.RUNNING or self.tournament.format == Format.MARATHON:
            return []
        playing = (self.rows[place.score.player].game_id for place in self.places)
        found = matches(list(dict.fromkeys(filter(None, playing)))[:BOARDS])
        return [m for m in found if not m.is_over and queries.may_show(self.tournament, m)]

    def boards(self, names: Names) -> list[Json]:
        """The leaders' running games, as a spectator sees them."""
        return [
            {
                "url": match.game.get_absolute_url(),
                "players": [naming.name_at(seat, names) for seat in match.seats],
                "turn": match.game.turn,
                "view": _glimpse(match.view(None)),
            }
            for match in self._leaders_games
        ]

    def _rounds(self, names: Names) -> list[list[Json]]:
        rounds: list[list[Json]] = [[] for _ in {each.number for each in self.pairings}]
        for each in self.pairings:
            seated = [self.name_of(pk, names) for pk in (each.first_id, each.second_id) if pk]
            result = {"over": each.is_over, "winner": each.winner, "forfeit": each.is_forfeit}
            result["void"] = self.is_void(each)
            rounds[each.number].append({"players": seated, "game": each.game_id or None, **result})
        return rounds


def _glimpse(view: Json) -> Json:
    """Enough for a small picture: a board, or the latest answers."""
    if "guesses" in view:
        return {"guesses": view["guesses"][-8:]}
    return {name: view[name] for name in ("letters", "owners") if name in view}
