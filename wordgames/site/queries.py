from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User, translated
from games.clubs.naming import Names
from games.core.damage import readable
from games.lobby.models import Challenge
from games.lobby.queries import challenges, words
from games.notifications.kinds import NotificationKind
from games.play.kinds import KINDS, RATED_KINDS
from games.play.models import Game, Result, Seat
from games.play.naming import shown_name
from games.play.queries import with_players, words_set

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
    """Challenges, rematches and clubs' words for the player, their own open challenges, and endings
    that they have yet to see."""
    if player is None:
        return []
    found, names, now = [], Names.read_by(player), timezone.now()
    for each in challenges.challenges_to(player)[:MOST_OF_A_SORT]:
        author = translated(names.of(each.author))
        found.append(
            Offer(each.get_absolute_url(), _title(each), author, _("Challenges you"), True)
        )
    found += _endings(player, names)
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


def _endings(player: User, names: Names) -> Iterator[Offer]:
    """Games between two that ended while the player was away, or in which a rematch is on offer."""
    news = player.notifications.filter(kind=NotificationKind.GAME_OVER, read=False).order_by("-pk")
    unseen = [url.rpartition("/")[2] for url in news.values_list("url", flat=True)[:MOST_OF_A_SORT]]
    on_offer = Game.objects.filter(Q(due_at__isnull=False) | Q(needs_presence=True), turn=None)
    own = Game.objects.filter(seats__user=player, kind__in=RATED_KINDS).defer("setup", "moves")
    games = own.filter(
        pk__in=[*unseen, *on_offer.filter(seats__user=player).values_list("pk", flat=True)]
    )
    results: dict[str, str] = {Result.WIN: _("Won"), Result.LOSS: _("Lost"), Result.DRAW: _("Draw")}
    for game in readable(games.order_by("-ended_at").prefetch_related(with_players())):
        seat, other = sorted(game.seats.all(), key=lambda each: each.user_id != player.pk)
        is_offered = other.number in game.rematch_offers and not game.rematch_id
        if is_offered or game.id in unseen:
            status = (
                _("Offers a rematch") if is_offered else results.get(seat.result, _("Called off"))
            )
            title = str(KINDS[game.kind].title)
            yield Offer(game.get_absolute_url(), title, shown_name(other, names), status, True)


def _title(offer: Challenge) -> str:
    return _("One word for many") if offer.many else str(KINDS[offer.kind].title)
