from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User, translated
from games.clubs.naming import Names
from games.lobby.models import Challenge
from games.lobby.queries import challenges, words
from games.play.kinds import KINDS
from games.play.models import Result, Seat
from games.play.naming import shown_name
from games.play.queries import words_set

MOST_OF_A_SORT = 3
RESULTS_SHOWN_FOR, TABLES_SHOWN_FOR = timedelta(days=2), timedelta(days=7)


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
    """Challenges and clubs' words for the player, their own open ones, and
    what became of the words they set."""
    if player is None:
        return []
    found, names, now = [], Names.read_by(player), timezone.now()
    for each in challenges.challenges_to(player)[:MOST_OF_A_SORT]:
        author = translated(names.of(each.author))
        found.append(
            Offer(each.get_absolute_url(), _title(each), author, _("Challenges you"), True)
        )
    for each in words.words_awaiting(player)[:MOST_OF_A_SORT]:
        found.append(Offer(each.get_absolute_url(), _title(each), str(each.club), _("Play"), True))
    for game in words_set(player, now - RESULTS_SHOWN_FOR, MOST_OF_A_SORT):
        [seat] = game.seats.all()
        statuses = {"": _("Guessing"), Result.WIN: _("Found it")}
        status = statuses.get(seat.result, _("Didn't find it"))
        found.append(
            Offer(game.get_absolute_url(), _("Your word"), shown_name(seat, names), status)
        )
    sent = [each for each in challenges.challenges_by(player) if not each.members_only]
    for each in sent[:MOST_OF_A_SORT]:
        whom = _("In the lobby") if each.in_lobby else _("By link")
        whom = translated(names.of(each.to)) if each.to else whom
        found.append(Offer(each.get_absolute_url(), _title(each), whom, _("Sent")))
    for each in words.words_ended(player, now - TABLES_SHOWN_FOR)[:MOST_OF_A_SORT]:
        found.append(Offer(each.get_absolute_url(), _title(each), _("By link"), _("Results")))
    return found


def _title(offer: Challenge) -> str:
    return _("One word for many") if offer.many else str(KINDS[offer.kind].title)
