"""Records demo games through the site's own starting, finishing and rating, but in bulk."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Model

from accounts.models import User
from games.demo import bulk_insert
from games.demo.pool import Script
from games.play import finishing, starting
from games.play.models import Game, Seat
from games.play.terms import Terms, standard_clock
from games.ratings import glicko
from games.ratings.actions import PAIR_GAMES, PAIR_WINDOW, after_game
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
    """Takes games in the order in which they were played, and keeps ratings in memory meanwhile."""

    def __init__(self) -> None:
        self.unwritten: dict[Any, list[Model]] = {Game: [], Seat: [], RatingChange: []}
        self.ratings: dict[tuple[int, str], Rated] = {}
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
        kind = script.kind
        rated = rated and self._may_be_rated(sitters, started_at)
        players = [kind.at_level(each.level) or User(pk=each.user_id) for each in sitters]
        terms = Terms(kind, standard_clock(kind), rated)
        game, seats = starting.lay_out(terms, players, started_at, day)
        if rated:
            user_ids = [sitter.user_id or 0 for sitter in sitters]
            starting.show_ratings(seats, self._skills(user_ids, kind.name, started_at))
        game.setup, game.moves = json.loads(script.setup), json.loads(script.moves)
        game.version += len(game.moves)
        finishing.conclude(game, seats, script.outcome, started_at + DURATION, self._rate)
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

    def _skills(self, user_ids: Sequence[int], kind: str, at: datetime) -> list[glicko.Skill]:
        known = [self.ratings.get((each, kind), Rated(glicko.Skill(), 0, at)) for each in user_ids]
        return [glicko.after_idling(each.skill, at - each.played_at) for each in known]

    def _rate(
        self, game_id: str, kind: str, user_ids: Sequence[int], winner: int | None, at: datetime
    ) -> list[RatingChange]:
        rated = after_game(game_id, kind, user_ids, self._skills(user_ids, kind, at), winner, at)
        for after, change in rated:
            known = self.ratings.get((change.user_id, kind))
            self.ratings[change.user_id, kind] = Rated(after, known.games + 1 if known else 1, at)
            self.unwritten[RatingChange].append(change)
        return [change for _after, change in rated]

    def _write(self) -> None:
        for model, unwritten in self.unwritten.items():
            bulk_insert.insert(model, [bulk_insert.row_of(each) for each in unwritten])
            unwritten.clear()
