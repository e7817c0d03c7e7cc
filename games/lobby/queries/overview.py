"""What the lobby shows: one part for everybody, and one that is each player's own."""

from collections import defaultdict
from collections.abc import Collection

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from accounts.models import User
from games.clubs.naming import Names
from games.core.damage import readable
from games.core.sql import many
from games.lobby.models import Challenge
from games.lobby.queries.challenges import describe, every_challenge, public_challenges
from games.play import naming
from games.play.kinds import RATED_KINDS, opponent_in
from games.play.models import SLOW_SECONDS, Game, Seat
from games.play.queries import with_players
from games.realtime import presence
from games.realtime.models import Presence
from games.rules.base import Json, Reason
from games.social.queries import kept_apart

MOST_NAMES, MOST_GAMES, MOST_RECENT = 40, 10, 6

Readers = Collection[User | None]


def as_seen_by(user: User | None) -> Json:
    return without_blocked(everybodys(), [user])[user] | own([user])[user]


def everybodys() -> Json:
    here = Presence.objects.at(presence.SITE).filter(user__is_active=True)
    members = here.filter(user__is_guest=False).order_by("user_id")
    public = Game.objects.filter(public=True, kind__in=RATED_KINDS)
    live = public.filter(ended_at__isnull=True, turn_seconds__range=(1, SLOW_SECONDS - 1))
    over = public.filter(ended_at__isnull=False).exclude(reason=Reason.ABORTED)
    names, recent = Names(None), _listed(over).order_by("-ended_at")
    return {
        "challenges": [describe(offer, names) for offer in public_challenges()],
        "online": here.count(),
        "names": list(members.values_list("user__username", flat=True)[:MOST_NAMES]),
        "games": [_summary(game, names) for game in readable(_listed(live), slice(MOST_GAMES))],
        "recent": [_summary(game, names) for game in readable(recent, slice(MOST_RECENT))],
    }


def without_blocked(overview: Json, users: Readers) -> dict[User | None, Json]:
    found = dict.fromkeys(users, overview)
    players = list(filter(None, users))
    for user, hidden in hidden_from(players).items() if overview["challenges"] else ():
        shown = [offer for offer in overview["challenges"] if offer["id"] not in hidden]
        found[user] = overview | {"challenges": shown}
    return found


def hidden_from(users: Collection[User]) -> dict[User, set[str]]:
    """The ids of the lobby's challenges that a block keeps from these players."""
    apart = kept_apart([user.pk for user in users])
    authors = {author for user in users for author in apart.get(user.pk, ())}
    listed = Challenge.objects.listed().filter(author__in=authors).values_list("pk", "author")
    return {
        user: {pk for pk, author in listed if author in apart[user.pk]}
        for user in users
        if user.pk in apart
    }


def own(users: Readers) -> dict[User | None, Json]:
    readers = {user.pk: Names(user.pk) for user in users if user}
    games, sent = _own_games(readers), _own_challenges(readers)
    ids = {user: user.pk if user else 0 for user in users}
    return {user: {"own_games": games[pk], "own_challenges": sent[pk]} for user, pk in ids.items()}


def _own_challenges(readers: dict[int, Names]) -> dict[int, list[Json]]:
    """By player: the open challenges that they have sent."""
    found: dict[int, list[Json]] = defaultdict(list)
    sent = every_challenge().open().filter(author__in=many(readers))
    for offer in readable(sent.order_by("-made_at")):
        found[offer.author_id].append(describe(offer, readers[offer.author_id]))
    return found


def _own_games(readers: dict[int, Names]) -> dict[int, list[Json]]:
    """By player: their unfinished games, with those where they are to move first."""
    seated = Seat.objects.filter(user__in=many(readers), result="").values("game")
    found: dict[int, list[Json]] = defaultdict(list)
    for game in readable(_listed(Game.objects.filter(pk__in=seated))) if readers else ():
        for seat in game.seats.all():
            if seat.user_id in readers:
                theirs = {"seat": seat.number, "my_turn": seat.number == game.turn}
                found[seat.user_id].append(_summary(game, readers[seat.user_id]) | theirs)
    for games in found.values():
        games.sort(key=lambda game: not game["my_turn"])
    return found


def _listed(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.defer("setup", "moves").order_by("-started_at").prefetch_related(with_players())


def _summary(game: Game, names: Names) -> Json:
    seats = list(game.seats.all())
    return {
        "id": game.id,
        "url": game.get_absolute_url(),
        "kind": game.kind,
        "rated": game.rated,
        "daily": game.day is not None,
        "winner": game.winner,
        "players": naming.players(seats, names),
        "computer": _computers_name(seats),
    }


def _computers_name(seats: list[Seat]) -> dict[str, str]:
    """By language, since one frame serves them all. Empty in a game between people."""
    found = {}
    for opponent in filter(None, map(opponent_in, seats)):
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                found[language] = str(opponent.name)
    return found
