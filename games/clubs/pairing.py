"""Pairs everybody who has the club's page open, at a leader's word."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs import queries
from games.clubs.models import Club, Member
from games.core import limits
from games.core.refusals import Refusal
from games.play import starting
from games.play.models import Source
from games.play.storage.stock import rng
from games.play.terms import bad_terms, read_terms

COMPUTER_LEVEL = 2


@transaction.atomic
def pair_everyone(
    leader: Member, kind: str, turn_seconds: int | None = None, *, me_too: bool = False
) -> list[str]:
    """The games' ids. Whoever is still in the last one is left to it."""
    club = Club.objects.select_for_update(no_key=True).get(pk=leader.club_id)
    asked = read_terms(leader.user, kind, turn_seconds=turn_seconds, public=False, wait=True)
    if asked.kind.is_solo:
        raise bad_terms(_("This game is played alone."))
    terms = replace(
        asked, source=Source.CLUB, source_id=club.id, members_only=True, polite=club.is_class
    )
    busy = set(queries.running_seats(club).values_list("user", flat=True))
    here = [each for each in queries.members(club) if queries.is_here(each)]
    free = [each for each in here if each.user_id not in busy and (me_too or each != leader)]
    if not free:
        raise Refusal("bad_request", _("Nobody who is free has the club's page open."))
    limits.check_rate("gatherings", leader.user_id)
    rng.shuffle(free)
    aliases = {each.user_id: each.name for each in free}
    players: list[starting.Player] = [*(each.user for each in free), COMPUTER_LEVEL]
    pairs = zip(players[::2], players[1::2], strict=False)
    return [starting.start(terms, pair, aliases=aliases).game.id for pair in pairs]
