"""Whatever players do, in whatever order."""

from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.account_management.actions import players as moderation
from games.clubs.naming import Names
from games.core.refusals import Refusal
from games.play import actions
from games.play.models import Game, Seat
from games.play.storage.match import load
from games.tournaments.actions import creating, entering, running
from games.tournaments.standings import Standings
from tests.tournaments.conftest import win

pytestmark = pytest.mark.django_db

ACTS = ["win"] * 5 + ["wait"] * 4 + ["join", "join", "draw", "resign", "leave", "pause", "ban"]
SECRETS = 3


def act(name, tournament, user, time):
    user.refresh_from_db()
    seat = user.seats.filter(result="").first()
    if name == "wait":
        time(16)
    elif name == "ban":
        moderation.ban(user)
    elif name in ("join", "leave", "pause") and user.is_active:
        getattr(entering, name)(tournament, user)
    elif name == "resign" and seat:
        actions.resign(seat.game_id, user)
    elif name in ("win", "draw") and seat:
        win(load(seat.game_id), user if name == "win" else None)


def recount(tournament, ranked):
    """From the games themselves, with no word from the tournament's own tables."""
    seats = list(Seat.objects.select_related("user"))
    if tournament.format == "marathon":
        saved = Counter()
        for seat in seats:
            saved[seat.user.name] += (15 - seat.turns) * (seat.result == "win")
        return {name: 15 * SECRETS - saved[name] for name in ranked}
    void = {seat.game_id for seat in seats if seat.user.name not in ranked}
    points = Counter()
    for seat in seats:
        points[seat.user.name] += {"win": 2, "draw": 1}.get(seat.result, 0) * (
            seat.game_id not in void
        )
    walkovers = tournament.pairings.filter(game_id="", winner__isnull=False)
    for pairing in walkovers.select_related("first__user", "second__user"):
        names = [pairing.first.user.name, pairing.second.user.name]
        points[names[pairing.winner]] += 2 * set(names).issubset(ranked)
    return {name: points[name] for name in ranked}


@pytest.mark.parametrize("format", ["arena", "round-robin", "marathon"])
@settings(max_examples=12)
@given(st.lists(st.tuples(st.sampled_from(ACTS), st.integers(0, 4)), min_size=15, max_size=30))
def test_no_game_is_made_twice_nobody_is_in_two_and_the_standings_are_a_recount(
    vasya, players, time, format, script
):
    terms = {"kind": "bulls", "count": SECRETS} if format == "marathon" else {"kind": "bulls-duel"}
    with transaction.atomic():
        time()
        tournament = creating.create(vasya, "Кубок", format, **terms)
        for user in players[: 3 + len(script) % 3]:
            act("join", tournament, user, time)
        running.start_now(tournament, vasya)
        for name, who in [("wait", 0), *script]:
            tournament.refresh_from_db()
            with suppress(Refusal):
                act(name, tournament, players[who], time)
            playing = Counter(Seat.objects.filter(result="").values_list("user", flat=True))
            assert max(playing.values(), default=1) == 1
        running.end_now(tournament, vasya)
        tournament.refresh_from_db()

        games = Game.objects.exclude(reason="aborted").prefetch_related("seats")
        assert sorted(game.id for game in games) == sorted(
            tournament.pairings.exclude(game_id="").values_list("game_id", flat=True)
        )
        assert Game.objects.exists() and not Game.objects.filter(ended_at=None)
        met = [
            (
                frozenset(seat.user_id for seat in game.seats.all()),
                format == "marathon" and game.setup["secret"],
            )
            for game in games
        ]
        assert format == "arena" or len(met) == len(set(met))
        table = {
            line["name"]: line["points"]
            for line in Standings(tournament).common(Names(None))["standings"]
        }
        assert (tournament.state, table) == ("finished", recount(tournament, set(table)))
        transaction.set_rollback(True)
