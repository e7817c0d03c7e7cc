"""A tournament's games: starting each in the transaction that pairs it, and counting its end."""

from django.db.models import F
from django.utils import timezone

from games.core.sql import save_all
from games.play import starting
from games.play.models import Source
from games.play.storage.match import Match
from games.play.terms import Terms
from games.rules.base import Reason
from games.tournaments.formats import marathon
from games.tournaments.formats.base import points_of
from games.tournaments.models import Entrant, Format, Pairing, State, Tournament


def start(tournament: Tournament, *pairings: Pairing) -> None:
    """Their entrants are locked and free. A marathon's come one at a time."""
    tables = [[each for each in (two.first, two.second) if each] for two in pairings]
    is_marathon = tournament.format == Format.MARATHON
    terms = Terms(
        tournament.game,
        tournament.turn_seconds,
        tournament.rated,
        public=not is_marathon,
        setup={"secret": tournament.secrets[pairings[0].number]} if is_marathon else None,
        source=Source.TOURNAMENT,
        source_id=tournament.id,
        binding=True,
        sealed=is_marathon,
    ).within(tournament.club)
    matches = starting.start_many(
        terms,
        [[each.user for each in table if each.user] for table in tables],
        setter=tournament.author if is_marathon else None,
    )
    for pairing, table, match in zip(pairings, tables, matches, strict=True):
        pairing.game_id = match.game.id
        for seat, entrant in enumerate(table):
            entrant.game_id, entrant.last_opponent = match.game.id, table[seat - 1].pk
            entrant.first_seats += -1 if seat else 1
    save_all(pairings, "game_id")
    save_all(
        [each for table in tables for each in table], "game_id", "last_opponent", "first_seats"
    )


def deal_next(tournament: Tournament, entrant_id: int) -> None:
    """A marathon's player gets their next secret, if they are free and have one left."""
    free = Entrant.objects.filter(pk=entrant_id, status=Entrant.Status.IN, game_id="")
    entrant = free.select_for_update(of=["self"]).filter(user__is_active=True).first()
    count = len(tournament.secrets)
    # Read again under the entrant's lock, which closing the marathon takes too.
    is_open = Tournament.objects.filter(pk=tournament.pk, ends_at__gt=timezone.now()).exists()
    if entrant and entrant.games < count and is_open:
        number = marathon.order(count, entrant.pk)[entrant.games]
        start(tournament, Pairing(tournament=tournament, first=entrant, number=number))


def take_back(game_id: str) -> None:
    """A game that was called off counts for nobody, and its players are as if it hadn't begun."""
    pairing = Pairing.objects.select_related("tournament").filter(game_id=game_id).first()
    if pairing is None:
        return
    for entrant_id in sorted(filter(None, (pairing.first_id, pairing.second_id))):
        Entrant.objects.filter(pk=entrant_id).update(game_id="", free_since=timezone.now())
    if pairing.tournament.format == Format.ROUND_ROBIN:
        Pairing.objects.filter(pk=pairing.pk).update(game_id="")
    else:
        pairing.delete()


def count_end(match: Match, *, goes_on: bool) -> None:
    """In the game's own transaction. `goes_on` if its player ended it, and so is still there."""
    game = match.game
    if game.reason == Reason.ABORTED:
        return take_back(game.id)
    pairing = Pairing.objects.select_related("tournament").filter(game_id=game.id).first()
    if pairing is None:
        return None  # Its tournament has been erased.
    tournament = pairing.tournament
    is_marathon = tournament.format == Format.MARATHON
    seated = [each for each in (pairing.first_id, pairing.second_id) if each]
    for entrant_id in sorted(seated):
        seat = seated.index(entrant_id)
        has_won = game.winner == seat
        points = match.ply * has_won if is_marathon else points_of(seat, game.winner)
        entrant = Entrant.objects.filter(pk=entrant_id)
        entrant.update(
            points=F("points") + points,
            games=F("games") + 1,
            wins=F("wins") + int(has_won),
            game_id="",
            free_since=timezone.now(),
        )
        if game.reason == Reason.FORFEIT and not has_won and tournament.format == Format.ARENA:
            entrant.filter(status=Entrant.Status.IN).update(status=Entrant.Status.PAUSED)
    Pairing.objects.filter(pk=pairing.pk).update(
        is_over=True,
        winner=game.winner,
        is_forfeit=game.reason == Reason.FORFEIT,
        guesses=match.ply,
    )
    if is_marathon and goes_on and tournament.state == State.RUNNING:
        deal_next(tournament, pairing.first_id)
    return None
