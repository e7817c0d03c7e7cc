from django.utils import timezone

from games.notifications import queries
from games.notifications.actions import notify, recount, remind, settle
from games.notifications.kinds import Kind
from games.play.models import Result, Seat
from games.play.storage.match import Match
from games.rules.base import TIMEOUT, Reason

SEEN_BY_LOOKING = (Kind.GAME_READY, Kind.GAME_OVER)
_OF_A_TURN = (Kind.YOUR_TURN, Kind.TURN_ENDING)
_SHARE_LEFT_AT_REMINDER = 0.2


def tell_of_turn(match: Match) -> None:
    game, mover = match.game, match.mover
    assert mover and game.due_at
    url, other = game.get_absolute_url(), match.opponent_of(mover)
    if match.ply:
        settle(url, _OF_A_TURN)
        recount(other.user_id)
    if match.ply in (1, 2) and other.user:
        settle(url, [Kind.GAME_READY], other.user)
    if game.moves[-1:] == [TIMEOUT] and other.user:
        notify(other.user, Kind.TURN_ENDING, {"what": "missed"}, url=url, actor=mover.user)
    if mover.user:
        notify(mover.user, Kind.YOUR_TURN, url=url, actor=other.user)
        end = game.deadline or game.due_at
        at = end - (end - timezone.now()) * _SHARE_LEFT_AT_REMINDER
        remind(mover.user, Kind.TURN_ENDING, at, url=url, actor=other.user)


def tell_of_clock(match: Match, latecomer: Seat) -> None:
    """Whoever opened the game first may have tired of waiting."""
    url, first = match.game.get_absolute_url(), match.opponent_of(latecomer).user
    settle(url, [Kind.GAME_READY])
    if first and not queries.is_looking(first.pk, url):
        notify(first, Kind.GAME_READY, {"what": "clock"}, url=url, actor=latecomer.user)


def tell_of_end(match: Match, by: Seat | None) -> None:
    game, url = match.game, match.game.get_absolute_url()
    if game.setter_id and not game.binding and game.setter:
        [seat] = match.seats
        data = {"what": "found" if seat.result == Result.WIN else "not_found", "turns": seat.turns}
        notify(game.setter, Kind.GAME_OVER, data, url=url, actor=seat.user)
    was_waiting = game.wait and match.is_between_people and game.reason == Reason.ABORTED
    if match.is_slow or was_waiting:
        settle(url, [*_OF_A_TURN, Kind.GAME_READY])
        for seat in match.seats:
            recount(seat.user_id)
            if seat.user and seat is not by:
                actor = match.opponent_of(seat).user
                notify(seat.user, Kind.GAME_OVER, {"what": str(seat.result)}, url=url, actor=actor)


def tell_of_rematch(match: Match) -> None:
    game, url = match.game, match.game.get_absolute_url()
    settle(url, [Kind.CHALLENGE])
    if game.rematch_offers and not game.rematch_id:
        author = match.seats[game.rematch_offers[0]]
        if other := match.opponent_of(author).user:
            notify(other, Kind.CHALLENGE, {"what": "rematch"}, url=url, actor=author.user)
