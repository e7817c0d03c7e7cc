"""Pairs everybody who is present, at a leader's word."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.classroom import queries
from games.classroom.actions.clubs import lock_as_leader
from games.clubs.queries import present
from games.core import limits
from games.core.refusals import Refusal
from games.play import starting
from games.play.models import Source
from games.play.storage.stock import rng
from games.play.terms import bad_terms, read_terms


@transaction.atomic
def pair_everyone(
    user: User, club_id: str, kind: str, turn_seconds: int | None = None, *, me_too: bool = False
) -> list[str]:
    """The games' ids. Whoever is still in one of the club's games for two is left to it."""
    club = lock_as_leader(user, club_id).club
    asked = read_terms(user, kind, turn_seconds=turn_seconds, wait=True)
    if asked.kind.is_solo:
        raise bad_terms(_("This game is played alone."))
    terms = replace(asked, source=Source.CLUB, source_id=club.id).within(club)
    busy = queries.games_under_way(club)
    here = [each.user for each in present(club) if me_too or each.user != user]
    free = [each for each in here if each.pk not in busy]
    if not free:
        raise Refusal("bad_request", _("Nobody who is free is here."))
    limits.check_rate("organising", user.pk)
    rng.shuffle(free)
    # The odd one out plays the computer at level 2.
    level_2 = next(each for each in terms.kind.opponents if each.level == 2)
    players: list[starting.Player] = [*free, level_2]
    pairs = zip(players[::2], players[1::2], strict=False)
    return [starting.start(terms, pair).game.id for pair in pairs]
