"""What every page tells its player of, for any number of players at once."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from games.clubs.naming import Names
from games.core.damage import readable
from games.core.sql import many
from games.lobby.queries.challenges import describe, every_challenge
from games.notifications.models import Notification
from games.play.models import Game, Seat, Source
from games.play.queries import turns_waiting
from games.rules.base import Json

# How long a notice on other pages says that a challenge has been accepted.
FRESH_FOR = timedelta(minutes=2)
# And for how long a class's new game calls its players from other pages.
CALLING_FOR = timedelta(minutes=10)


def offers(user_ids: Collection[int]) -> dict[int, list[Json]]:
    """By player: challenges made to them, and their own that were accepted a moment ago."""
    found: dict[int, list[Json]] = defaultdict(list)
    ids, readers = many(user_ids), {user_id: Names(user_id) for user_id in user_ids}
    for offer in readable(every_challenge().open().filter(to__in=ids).order_by("made_at")):
        found[offer.to_id or 0].append(describe(offer, readers[offer.to_id or 0]))
    fresh = every_challenge().filter(author__in=ids, closed_at__gt=timezone.now() - FRESH_FOR)
    running = Game.objects.filter(pk__in=fresh.values("game_id"), ended_at__isnull=True)
    for offer in readable(fresh.filter(game_id__in=running.values("pk")).order_by("closed_at")):
        found[offer.author_id].append(describe(offer, readers[offer.author_id]))
    return found


def counts(user_ids: Collection[int]) -> dict[int, Json]:
    """By player: the numbers on their bell and their app's icon."""
    news = Notification.objects.filter(user__in=many(user_ids), read=False)
    unread, turns = (
        dict(rows.order_by().values_list("user").annotate(Count("pk")))
        for rows in (news, turns_waiting(user_ids))
    )
    return {each: {"unread": unread.get(each, 0), "turns": turns.get(each, 0)} for each in user_ids}


def calls(user_ids: Collection[int]) -> dict[int, str]:
    """By player: the game that their class has just begun for them. Only a marathon's first word
    calls; they go on to the others themselves."""
    earlier = Seat.objects.filter(
        user=OuterRef("user"), pk__lt=OuterRef("pk"), game__source_id=OuterRef("game__source_id")
    )
    seats = Seat.objects.filter(
        Q(game__sealed=False) | ~Exists(earlier),
        user__in=many(user_ids),
        result="",
        game__club__is_class=True,
        game__source__in=(Source.CLUB, Source.TOURNAMENT),
        game__started_at__gt=timezone.now() - CALLING_FOR,
    )
    # A game with a clock comes last, and so wins.
    return dict(seats.order_by("-game__sealed", "pk").values_list("user", "game"))
