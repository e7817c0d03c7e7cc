"""Records demo games as the site would have, had they been played: seats, results and ratings."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from games.core.ids import ID_LENGTH
from games.demo import bulk_insert
from games.demo.pool import Script
from games.play.models import Game, Result, Seat
from games.play.terms import standard_clock
from games.ratings import glicko
from games.ratings.actions import PAIR_GAMES, PAIR_WINDOW
from games.ratings.models import Rating, RatingChange

DURATION = timedelta(minutes=9)
BATCH = 5000


class Sitter(NamedTuple):
    user_id: int | None = None
    level: int | None = None


class Rated(NamedTuple):
    skill: glicko.Skill
    games: int
    played_at: datetime


class Ledger:
    """Takes games in the order in which they were played."""

    def __init__(self) -> None:
        self.unwritten: dict[Any, list[dict[str, Any]]] = {Game: [], Seat: [], RatingChange: []}
        self.ratings: dict[tuple[int | None, str], Rated] = {}
        self.meetings: dict[frozenset[Sitter], list[datetime]] = defaultdict(list)

    def add(
        self,
        script: Script,
        sitters: Sequence[Sitter],
        started_at: datetime,
        *,
        rated: bool = False,
        day: date | None = None,
    ) -> None:
        kind, winner = script.kind, script.outcome.winner
        game = {
            "id": secrets.token_hex(ID_LENGTH // 2),
            "kind": kind.name,
            "rules_version": kind.rules.version,
            "setup": script.setup,
            "moves": script.moves,
            "version": sum(script.turns) + 1,
            "turn_seconds": standard_clock(kind),
            "rated": rated and self._may_be_rated(sitters, started_at),
            "day": day,
            "winner": winner,
            "reason": script.outcome.reason.value,
            "started_at": started_at,
            "ended_at": started_at + DURATION,
        }
        game["ranked"] = game["rated"] or sum(not sitter.level for sitter in sitters) == 1
        not_won = Result.DRAW if winner is None and not kind.is_solo else Result.LOSS
        seats = [
            {
                "game_id": game["id"],
                "number": number,
                "user_id": sitter.user_id,
                "level": sitter.level,
                "kind": kind.name,
                "day": day,
                "result": (Result.WIN if number == winner else not_won).value,
                "turns": script.turns[number],
                "rating": None,
                "provisional": False,
                "rating_change": None,
            }
            for number, sitter in enumerate(sitters)
        ]
        if game["rated"]:
            self._rate(game, seats)
        self.unwritten[Game].append(game)
        self.unwritten[Seat] += seats
        if len(self.unwritten[Game]) >= BATCH:
            self._write()

    def close(self) -> None:
        self._write()
        ratings = [
            {"user_id": user_id, "kind": kind, **skill._asdict(), "games": games, "played_at": at}
            for (user_id, kind), (skill, games, at) in self.ratings.items()
        ]
        bulk_insert.insert(Rating, ratings)

    def _may_be_rated(self, sitters: Sequence[Sitter], at: datetime) -> bool:
        earlier = self.meetings[frozenset(sitters)]
        if len(earlier) >= PAIR_GAMES and earlier[-PAIR_GAMES] > at - PAIR_WINDOW:
            return False
        earlier.append(at)
        return True

    def _rate(self, game: dict[str, Any], seats: list[dict[str, Any]]) -> None:
        kind, at = game["kind"], game["ended_at"]
        new = Rated(glicko.Skill(), 0, at)
        known = [self.ratings.get((seat["user_id"], kind), new) for seat in seats]
        before = [glicko.after_idling(each.skill, at - each.played_at) for each in known]
        for number, seat in enumerate(seats):
            score = 0.5 if game["winner"] is None else float(game["winner"] == number)
            skill = before[number]
            after = glicko.after_period(skill, [(before[1 - number], score)])
            self.ratings[seat["user_id"], kind] = Rated(after, known[number].games + 1, at)
            seat["rating"], seat["provisional"] = round(skill.rating), skill.provisional
            seat["rating_change"] = round(after.rating) - seat["rating"]
            self.unwritten[RatingChange].append(
                {
                    "user_id": seat["user_id"],
                    "opponent_id": seats[1 - number]["user_id"],
                    "kind": kind,
                    "game_id": game["id"],
                    "before": skill.rating,
                    "after": after.rating,
                    "at": at,
                }
            )

    def _write(self) -> None:
        for model, unwritten in self.unwritten.items():
            bulk_insert.insert(model, unwritten)
            unwritten.clear()
