from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.core.sql import many
from games.lobby.models import Challenge, ChallengeQuerySet, Presence
from games.play.kinds import RATED_KINDS
from games.play.models import SLOW_SECONDS, Game, Result, Seat
from games.play.queries import shown_name, with_players
from games.rules.base import Json, Reason
from games.social.queries import kept_apart

MOST_CHALLENGES, MOST_NAMES, MOST_GAMES = 200, 40, 10
MOST_RECENT = 6
# How long a notice on other pages says that a challenge has been accepted.
FRESH_FOR = timedelta(minutes=2)


def _challenges() -> ChallengeQuerySet:
    return Challenge.objects.select_related("author", "to")


def challenge(challenge_id: str, *, lock: bool = False) -> Challenge:
    among = _challenges().select_for_update(of=["self"]) if lock else _challenges()
    found = among.filter(pk=challenge_id).first() if is_id(challenge_id) else None
    if found is None:
        raise no_such_challenge()
    return found


def no_such_challenge() -> Refusal:
    return Refusal("not_found", _("There is no such challenge. Check the link."))


def public_challenges() -> QuerySet[Challenge]:
    return _challenges().listed().order_by("-made_at")[:MOST_CHALLENGES]


def _attempts(offer: Challenge) -> QuerySet[Seat]:
    return Seat.objects.filter(game__setter=offer.author_id, game__source_id=offer.id)


def attempt_at(offer: Challenge, user: User) -> str | None:
    """The id of this player's game for a word for many."""
    return _attempts(offer).filter(user=user).values_list("game", flat=True).first()


def results(offer: Challenge, reader: User | None) -> list[Json]:
    """Of a word for many, for its setter: the quickest first, then those still guessing."""
    if reader != offer.author or not offer.many:
        raise Refusal("forbidden", _("Only whoever set a word for many sees its results."))
    seats = _attempts(offer).select_related("user", "game").defer("game__setup").order_by("pk")
    states = {Result.WIN: "solved", "": "playing"}
    rows: list[Json] = [
        {
            "name": shown_name(seat),
            "state": states.get(seat.result, "lost"),
            "guesses": len(seat.game.moves),
            "game": seat.game_id,
        }
        for seat in seats
    ]
    order = ["solved", "playing", "lost"]
    return sorted(rows, key=lambda row: (order.index(row["state"]), row["guesses"]))


def hidden_from(user_ids: Collection[int]) -> dict[int, set[str]]:
    """By player: the ids of the lobby's challenges that a block keeps from them."""
    apart = kept_apart(user_ids)
    authors = {author for user_id in user_ids for author in apart.get(user_id, ())}
    listed = Challenge.objects.listed().filter(author__in=authors).values_list("pk", "author")
    return {
        user_id: {pk for pk, author in listed if author in apart[user_id]}
        for user_id in user_ids
        if user_id in apart
    }


def online(users: QuerySet[User]) -> set[int]:
    here = Presence.objects.filter(user__in=users, until__gt=timezone.now())
    return set(here.values_list("user", flat=True))


def challenges_to(user: User) -> QuerySet[Challenge]:
    return _challenges().open().filter(to=user).order_by("-made_at")[:MOST_CHALLENGES]


def challenges_by(user: User) -> QuerySet[Challenge]:
    return _challenges().open().filter(author=user).order_by("-made_at")[:MOST_CHALLENGES]


def own_challenges(user_ids: Collection[int]) -> dict[int, list[Json]]:
    """By player: the open challenges that they have sent."""
    found: dict[int, list[Json]] = defaultdict(list)
    sent = _challenges().open().filter(author__in=many(user_ids))
    for offer in sent.order_by("-made_at"):
        found[offer.author_id].append(describe(offer))
    return found


def describe(offer: Challenge) -> Json:
    """Without the setup, which may be a secret."""
    return {
        "id": offer.id,
        "url": offer.get_absolute_url(),
        "game": offer.game_id or None,
        "state": offer.state,
        "kind": offer.kind,
        "author": offer.author.name,
        "rating": offer.rating,
        "provisional": offer.provisional,
        "to": offer.to.name if offer.to else None,
        "rated": offer.rated,
        "public": offer.in_lobby,
        "private": not offer.public,
        "wait": offer.wait,
        "many": offer.many,
        "declined": offer.declined,
        "seat": offer.seat,
        "turn_seconds": offer.turn_seconds,
    }


def why_closed(offer: Challenge) -> str:
    if offer.declined:
        return _("This challenge was declined.")
    return {
        "accepted": _("Somebody has already accepted this invitation."),
        "cancelled": _("This invitation was cancelled."),
        "expired": _("This invitation has expired. Ask for a new one."),
    }[offer.state]


def overview() -> Json:
    """What everybody in the lobby sees."""
    here = Presence.objects.filter(until__gt=timezone.now(), user__is_active=True)
    members = here.filter(user__is_guest=False).order_by("user_id")
    public = Game.objects.filter(public=True, kind__in=RATED_KINDS)
    live = public.filter(ended_at__isnull=True, turn_seconds__range=(1, SLOW_SECONDS - 1))
    over = public.filter(ended_at__isnull=False).exclude(reason=Reason.ABORTED)
    return {
        "challenges": [describe(offer) for offer in public_challenges()],
        "online": here.count(),
        "names": list(members.values_list("user__username", flat=True)[:MOST_NAMES]),
        "games": [_summary(game) for game in _listed(live)[:MOST_GAMES]],
        "recent": [_summary(game) for game in _listed(over).order_by("-ended_at")[:MOST_RECENT]],
    }


def as_seen_by(user: User | None) -> Json:
    """The whole lobby."""
    ids, user_id = ([user.pk], user.pk) if user else ([], 0)
    return without(overview(), hidden_from(ids).get(user_id, ())) | Own.of(ids).of_one(user_id)


def without(everybodys: Json, hidden: Collection[str]) -> Json:
    shown = [offer for offer in everybodys["challenges"] if offer["id"] not in hidden]
    return everybodys | {"challenges": shown}


@dataclass
class Own:
    """What the lobby shows to particular players."""

    games: dict[int, list[Json]] = field(default_factory=dict)
    challenges: dict[int, list[Json]] = field(default_factory=dict)

    @classmethod
    def of(cls, user_ids: Collection[int]) -> "Own":
        return cls(own_games(user_ids), own_challenges(user_ids))

    def of_one(self, user_id: int) -> Json:
        return {
            "own_games": self.games.get(user_id, []),
            "own_challenges": self.challenges.get(user_id, []),
        }


def own_games(user_ids: Collection[int]) -> dict[int, list[Json]]:
    """Each of these players' unfinished games, with those where they are to move first."""
    seated = Seat.objects.filter(user__in=many(user_ids), result="").values("game")
    games: dict[int, list[Json]] = defaultdict(list)
    for game in _listed(Game.objects.filter(pk__in=seated)) if user_ids else ():
        for seat in game.seats.all():
            if seat.user_id:
                own = {"seat": seat.number, "my_turn": seat.number == game.turn}
                games[seat.user_id].append(_summary(game) | own)
    return {user: sorted(own, key=lambda game: not game["my_turn"]) for user, own in games.items()}


def notices(user_ids: Collection[int] | None = None) -> dict[int, list[Json]]:
    """By player: challenges made to them, and their own that were accepted a moment ago."""
    found: dict[int, list[Json]] = defaultdict(list)
    made = _challenges().open().filter(to__isnull=False)
    fresh = _challenges().filter(closed_at__gt=timezone.now() - FRESH_FOR)
    if user_ids is not None:
        made, fresh = made.filter(to__in=many(user_ids)), fresh.filter(author__in=many(user_ids))
    for offer in made.order_by("made_at"):
        found[offer.to_id or 0].append(describe(offer))
    running = Game.objects.filter(pk__in=fresh.values("game_id"), ended_at__isnull=True)
    for offer in fresh.filter(game_id__in=running.values("pk")).order_by("closed_at"):
        found[offer.author_id].append(describe(offer))
    return found


def challenges_by_id(ids: Collection[str]) -> dict[str, Json]:
    return {offer.id: describe(offer) for offer in _challenges().filter(pk__in=ids)}


def _listed(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.defer("setup", "moves").order_by("-started_at").prefetch_related(with_players())


def _summary(game: Game) -> Json:
    return {
        "id": game.id,
        "url": game.get_absolute_url(),
        "kind": game.kind,
        "rated": game.rated,
        "daily": game.day is not None,
        "winner": game.winner,
        "players": [{"name": seat.name, "level": seat.level} for seat in game.seats.all()],
    }
