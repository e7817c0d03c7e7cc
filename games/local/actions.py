"""Taking a finished local game into its player's history."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_players
from accounts.models import User
from games.core import limits
from games.core.ids import id_for
from games.core.refusals import Refusal
from games.play import finishing, starting
from games.play.kinds import Kind, refusals
from games.play.kinds.opponents import Opponent
from games.play.models import Game, Seat, Source
from games.play.storage.match import Match, load
from games.play.terms import Terms, bad_terms
from games.ratings import actions as ratings
from games.rules import bulls, slovoboy
from games.rules.base import Json
from games.rules.words import normalise


@transaction.atomic
def take_in(
    user: User,
    uuid: UUID,
    kind: Kind,
    setup: Json,
    moves: Sequence[object],
    opponent: Opponent | None,
    resigned: int | None = None,
) -> tuple[Match, bool]:
    """The game, and whether it is new. The player has the first seat."""
    lock_players([user.pk])
    game_id = id_for(uuid)
    if Game.objects.filter(pk=game_id).exists():
        match = load(game_id)
        if match.seat_of(user.pk) is None:
            raise Refusal("forbidden", _("This game is in somebody else's history."))
        return match, False
    limits.check_rate("games", user.pk)
    if resigned not in (None, *range(kind.rules.seats)):
        raise bad_terms(_("This game has no such seat."))

    with refusals.in_words(kind.word_list):
        terms = Terms(kind, 0, public=False, setup=_read_setup(kind, setup), source=Source.LOCAL)
        game, seats = starting.lay_out(terms, [user], timezone.now())
        game.id, game.setup, game.resigned_by = game_id, terms.setup, resigned
        game.moves = [kind.rules.read_move(move) for move in moves]
        _check_ending(kind, game)
    if not kind.is_solo:
        seats.append(Seat(number=1, kind=kind.name, **(opponent.columns() if opponent else {})))
    for seat in seats:
        seat.game = game
    match = Match(game, seats)
    outcome = kind.rules.outcome(match.state)
    assert outcome
    finishing.conclude(game, seats, outcome, game.started_at, ratings.rate_game)
    game.save(force_insert=True)
    Seat.objects.bulk_create(seats)
    return match, True


def _read_setup(kind: Kind, setup: Json) -> Json:
    match kind.name, setup:
        case "slovoboy", {"letters": str(letters), **rest} if not rest:
            return {"letters": slovoboy.read_board(letters)}
        case "bulls", {"secret": str(secret), **rest} if not rest:
            bulls.check_set_shape(secret := normalise(secret))
            return {"secret": secret}
    raise bad_terms(
        _("A local game is Slovoboy with “letters”, or Bulls and Cows with a “secret”.")
    )


def _check_ending(kind: Kind, game: Game) -> None:
    """The device's dictionary may be older than ours, so any word stands."""
    rules, state = kind.rules, kind.rules.start(game.setup)
    played = 0
    while played < len(game.moves) and not rules.outcome(state):
        state, played = rules.play(state, game.moves[played], bool), played + 1
    has_ended = rules.outcome(state) is not None
    if played < len(game.moves) or has_ended == (game.resigned_by is not None):
        raise Refusal("wrong_ending", _("A local game is taken in only up to its end, and whole."))
