from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.lobby import queries as lobby
from games.lobby.models import Challenge
from games.play.kinds import KINDS
from games.play.models import Result, Seat
from games.play.queries import shown_name, words_set

MOST_OF_A_SORT = 3
RESULTS_SHOWN_FOR = timedelta(days=2)


def is_newcomer(player: User | None) -> bool:
    """Whether the player has yet to finish a game."""
    return not player or not Seat.objects.filter(user=player).exclude(result="").exists()


def usual_level(player: User | None, kind: str) -> int:
    """The level at which the player last met the computer; the easiest for a first game."""
    if not player:
        return 1
    computers = Seat.objects.filter(game__seats__user=player, kind=kind, level__isnull=False)
    return computers.order_by("-id").values_list("level", flat=True).first() or 1


class Offer(NamedTuple):
    url: str
    title: str
    detail: str
    status: str
    is_news: bool = False


def offers(player: User | None) -> list[Offer]:
    """Challenges to the player, their own open ones, and what became of the words they set."""
    if player is None:
        return []
    found = [
        Offer(
            each.get_absolute_url(), _title(each), each.author.shown_name, _("Challenges you"), True
        )
        for each in lobby.challenges_to(player)[:MOST_OF_A_SORT]
    ]
    for game in words_set(player, timezone.now() - RESULTS_SHOWN_FOR)[:MOST_OF_A_SORT]:
        [seat] = game.seats.all()
        statuses = {"": _("Guessing"), Result.WIN: _("Found it")}
        status = statuses.get(seat.result, _("Didn't find it"))
        found.append(Offer(game.get_absolute_url(), _("Your word"), shown_name(seat), status))
    for each in lobby.challenges_by(player)[:MOST_OF_A_SORT]:
        whom = _("In the lobby") if each.in_lobby else _("By link")
        whom = each.to.shown_name if each.to else whom
        found.append(Offer(each.get_absolute_url(), _title(each), whom, _("Sent")))
    return found


def _title(offer: Challenge) -> str:
    return str(KINDS[offer.kind].title)
