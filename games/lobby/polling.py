"""One round of a web process's lobby work, done for all its sockets at once.

A round says in the database who is still here, and reads all that the sockets show. So nothing
depends on a message arriving: a message only brings the next round forward.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from games.lobby import actions, pairing, queries
from games.lobby.models import Seek
from games.rules.base import Json


@dataclass(frozen=True)
class Search:
    kind: str
    since: datetime


@dataclass(frozen=True)
class Visit:
    """What one socket is there for."""

    user: User | None
    in_lobby: bool = False
    challenge_id: str | None = None
    search: Search | None = None


@dataclass
class Findings:
    notices: dict[int, list[Json]]
    overview: Json = field(default_factory=dict)
    own_games: dict[int, list[Json]] = field(default_factory=dict)
    challenges: dict[str, Json] = field(default_factory=dict)
    paired: dict[int, str] = field(default_factory=dict)
    own: queries.Own = field(default_factory=queries.Own)


def run(visits: Sequence[Visit], *, mark_online: bool) -> Findings:
    players = [(visit.user, visit) for visit in visits if visit.user]
    if mark_online:
        actions.mark_online({user.pk for user, _visit in players})
    if waiting := {user.pk for user, visit in players if visit.in_lobby or visit.challenge_id}:
        actions.keep_listed(waiting)
    searches = {user: visit.search for user, visit in players if visit.search}
    paired = _search(searches) if searches else {}

    found = Findings(queries.notices(), paired=paired)
    if any(visit.in_lobby for visit in visits):
        found.overview = queries.overview()
        in_lobby = {user.pk for user, visit in players if visit.in_lobby}
        found.own = queries.Own.of(in_lobby)
        found.own_games = found.own.games
    if watched := {visit.challenge_id for visit in visits if visit.challenge_id}:
        found.challenges = queries.challenges_by_id(watched)
    return found


def _search(searches: dict[User, Search]) -> dict[int, str]:
    places = Seek.objects.filter(user__in=searches)
    places.filter(game_id="").update(held_until=timezone.now() + actions.HOLD)
    # A place is missing when the player closed another tab that was searching too.
    for user in User.objects.filter(pk__in=[user.pk for user in searches], seek__isnull=True):
        pairing.seek(user, searches[user].kind, searches[user].since, resume=True)
    pairing.pair_waiting()
    return dict(places.exclude(game_id="").values_list("user", "game_id"))
