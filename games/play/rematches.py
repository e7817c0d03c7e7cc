"""Offering, taking and withdrawing a rematch."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.core.damage import Damaged
from games.core.refusals import Refusal
from games.play import signals, starting
from games.play.kinds import opponent_in
from games.play.live import announcing
from games.play.models import Game, Seat, Source, Uncounted, offer_topic
from games.play.storage.match import Match, lock
from games.play.terms import Terms
from games.realtime import presence
from games.social import queries as social

SLOW_OFFER_LIFE = timedelta(days=7)


@transaction.atomic
def offer_rematch(
    game_id: str, user: User, *, wait: bool = False, clock: bool = True
) -> str | None:
    """The new game's id once every person has asked; the computer always agrees.

    With `wait` the new game waits for its players, and a live offer lasts while its author stays.
    Without `clock`, a new game against the computer has none.
    """
    match = lock(game_id)
    game = match.game
    seat = match.own_seat(user)
    if not match.is_over:
        raise Refusal("not_over", _("Finish this game first."))
    if not game.has_rematch:
        raise Refusal("forbidden", _("A tournament's game, or a local one, has no rematch."))
    if game.rematch_id or seat.number in game.rematch_offers:
        return game.rematch_id or None
    players = [_still_here(other) for other in reversed(match.seats)]
    opponent = match.opponent_of(seat).user if match.is_between_people else None
    if opponent:
        if game.members_only and not all(clubs.is_in(game.club_id, s.user) for s in match.seats):
            raise Refusal("forbidden", _("One of you is no longer in this game's club."))
        social.check_challenge(user, opponent, is_invited=bool(game.rematch_offers))
    starting.check_room(user)

    waits = wait or game.wait or game.needs_presence
    game.rematch_offers.append(seat.number)
    if all(other.level or other.number in game.rematch_offers for other in match.seats):
        again = starting.start(_terms(match, waits, clock), players)
        game.rematch_id, game.needs_presence, game.due_at = again.game.id, False, None
    elif match.is_slow:
        game.due_at = timezone.now() + SLOW_OFFER_LIFE
    elif wait:
        game.needs_presence = True
        presence.renew({(user.pk, offer_topic(game_id))})
    _store(match)
    return game.rematch_id or None


@transaction.atomic
def withdraw(game_id: str, user: User) -> str | None:
    """Withdraw an offer, or decline one. The new game's id, if it is too late."""
    match = lock(game_id)
    match.own_seat(user)
    drop_offer(match)
    return match.game.rematch_id or None


@transaction.atomic
def drop_offers(user: User, other: User | None = None) -> None:
    """In this player's games: with that other, or with anybody."""
    offered = Game.objects.filter(seats__user=user, rematch_id="").exclude(rematch_offers=[])
    if other:
        offered = offered.filter(seats__user=other)
    for game_id in offered.order_by("pk").values_list("pk", flat=True):
        with suppress(Damaged):
            drop_offer(lock(game_id))


def is_unwelcome(match: Match, user: User | None) -> bool:
    """Whether this player's opponent, or whoever set their word, would refuse them another game."""
    seat = match.seat_of(user.pk if user else None)
    if seat is None:
        return False
    is_duel = match.is_between_people
    other = match.opponent_of(match.seats[seat]).user if is_duel else match.game.setter
    return other is not None and not (other.is_active and social.may_challenge(user, other))


def drop_offer(match: Match) -> None:
    """The game is locked."""
    game = match.game
    if game.rematch_offers and not game.rematch_id:
        game.rematch_offers, game.needs_presence, game.due_at = [], False, None
        _store(match)


def _terms(match: Match, wait: bool, clock: bool) -> Terms:
    game = match.game
    on_their_own = {"source": Source.PLAYER, "source_id": "", "club_id": None, "sealed": False}
    return Terms.of(
        game,
        wait=wait,
        turn_seconds=game.turn_seconds if clock or match.is_between_people else 0,
        rated=game.rated or game.uncounted == Uncounted.PAIR_LIMIT,
        assisted=False,
        **{} if match.is_between_people else on_their_own,
    )


def _store(match: Match) -> None:
    match.game.version += 1
    changed = ["rematch_offers", "rematch_id", "needs_presence", "due_at", "version"]
    match.game.save(update_fields=changed)
    signals.rematch_changed.send(None, match=match)
    announcing.announce(match)


def _still_here(seat: Seat) -> starting.Player:
    if opponent := opponent_in(seat):
        return opponent
    if seat.user and seat.user.is_active:
        return seat.user
    raise Refusal("forbidden", _("Your opponent has left the site. Find another in the lobby."))
