"""A player's private marks. They are never checked while the game runs."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal
from games.play.models import Notebook, Seat, game_topic
from games.play.storage.match import Match
from games.realtime import bus
from games.rules.base import Json
from games.rules.bulls import LENGTH


def marks_of(seat: Seat) -> Json:
    notebook = Notebook.objects.filter(seat=seat).first()
    return notebook.marks if notebook else {"letters": {}, "positions": {}}


def read(match: Match, user: User) -> Json:
    return marks_of(_seat_with_notebook(match, user))


def save(match: Match, user: User, marks: Json) -> None:
    seat = _seat_with_notebook(match, user)
    length = match.view(seat.number).get("length", LENGTH)
    if any(len(row) != length for row in marks.get("positions", {}).values()):
        message = _("In this game, each letter in “positions” takes %(length)d marks.")
        raise Refusal("bad_request", message % {"length": length})
    Notebook.objects.update_or_create(seat=seat, defaults={"marks": marks})
    news = {"seat": seat.number, "marks": marks}
    bus.publish_on_commit(game_topic(match.game.id), "notebook", news)


def _seat_with_notebook(match: Match, user: User) -> Seat:
    seat = match.own_seat(user)
    if not match.kind.wrong_marks:
        raise Refusal("not_found", _("This game has no notebook."))
    return seat
