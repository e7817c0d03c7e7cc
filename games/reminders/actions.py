from django.utils import timezone

from accounts.models import User
from games.clubs import queries as clubs
from games.notifications.actions import notify, remind, settle
from games.notifications.kinds import NotificationKind
from games.play.models import Result, Seat
from games.play.storage.match import Match
from games.realtime import presence
from games.realtime.feeds import players_changed
from games.rules.base import TIMEOUT, Json, Reason

SEEN_BY_LOOKING = (NotificationKind.GAME_READY, NotificationKind.GAME_OVER)
_OF_A_TURN = (NotificationKind.YOUR_TURN, NotificationKind.TURN_ENDING)
_SHARE_LEFT_AT_REMINDER = 0.2


def tell_of_turn(match: Match) -> None:
    game, mover = match.game, match.mover
    assert mover and game.due_at
    url, other = game.get_absolute_url(), match.opponent_of(mover)
    if match.ply:
        settle(url, _OF_A_TURN)
        players_changed(other.user_id)
    if match.ply in (1, 2) and other.user:
        settle(url, [NotificationKind.GAME_READY], other.user)
    if game.moves[-1:] == [TIMEOUT] and other.user:
        _tell(other.user, NotificationKind.TURN_ENDING, mover, what="missed")
    if mover.user:
        _tell(mover.user, NotificationKind.YOUR_TURN, other)
        end = game.deadline or game.due_at
        at = end - (end - timezone.now()) * _SHARE_LEFT_AT_REMINDER
        remind(
            mover.user, NotificationKind.TURN_ENDING, at, _naming(other), url=url, actor=other.user
        )


def tell_of_clock(match: Match, latecomer: Seat) -> None:
    """Whoever opened the game first may have tired of waiting."""
    url, first = match.game.get_absolute_url(), match.opponent_of(latecomer).user
    settle(url, [NotificationKind.GAME_READY])
    if first and not presence.is_at(first.pk, url):
        _tell(first, NotificationKind.GAME_READY, latecomer, what="clock")


def tell_of_end(match: Match, by: Seat | None) -> None:
    game, url = match.game, match.game.get_absolute_url()
    setter = None if game.binding else game.setter
    if setter and (not game.members_only or clubs.is_in(game.club_id, setter)):
        [seat] = match.seats
        what = "found" if seat.result == Result.WIN else "not_found"
        _tell(setter, NotificationKind.GAME_OVER, seat, what=what, turns=seat.turns)
    was_waiting = game.wait and match.is_between_people and game.reason == Reason.ABORTED
    if match.is_slow or was_waiting:
        settle(url, [*_OF_A_TURN, NotificationKind.GAME_READY])
        for seat in match.seats:
            players_changed(seat.user_id)
            if seat.user and seat is not by:
                _tell(
                    seat.user,
                    NotificationKind.GAME_OVER,
                    match.opponent_of(seat),
                    what=str(seat.result),
                )


def tell_of_rematch(match: Match) -> None:
    game = match.game
    settle(game.get_absolute_url(), [NotificationKind.CHALLENGE])
    if game.rematch_offers and not game.rematch_id:
        author = match.seats[game.rematch_offers[0]]
        if other := match.opponent_of(author).user:
            _tell(other, NotificationKind.CHALLENGE, author, what="rematch")


def _tell(user: User, kind: NotificationKind, of: Seat, **data: object) -> None:
    notify(user, kind, data | _naming(of), url=of.game.get_absolute_url(), actor=of.user)


def _naming(seat: Seat) -> Json:
    found = {"club": seat.game.club_id, "alias": seat.alias}
    return {name: value for name, value in found.items() if value}
