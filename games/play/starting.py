"""Starting a game: alone, against the computer, between people, or as a rematch."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import days, limits
from games.core.refusals import Refusal
from games.play import clock
from games.play.bulls.daily import setup_of
from games.play.live import announcing
from games.play.models import Game, Seat
from games.play.storage import stock
from games.play.storage.match import Match, load, lock, lock_players
from games.play.terms import Terms, bad_terms
from games.ratings.queries import skills

# A person, or the computer's level.
Player = User | int


def check_room(user: User) -> None:
    """Refuse a player who starts games too fast, or has too many running."""
    limits.check_rate("games", user.pk)
    limits.check_count(
        "games",
        Seat.objects.filter(user=user, result="").count(),
        _("You have %(limit)d unfinished games. Finish or resign one first."),
    )


def start_alone(
    user: User, terms: Terms, level: int | None, *, daily: bool = False
) -> tuple[Match, bool]:
    """A solo game or one against the computer, and whether it is new: a day's word may not be."""
    if daily and not terms.kind.has_daily:
        raise bad_terms(_("This game has no word of the day."))
    if terms.kind.is_solo and level is not None:
        raise bad_terms(_("This game is played alone, so it takes no level."))
    if not terms.kind.is_solo and level not in [known.number for known in terms.kind.levels]:
        raise bad_terms(_("Choose the computer's level, from 1 to 5, or challenge a person."))
    if daily:
        return _attempt_today(user, terms)
    check_room(user)
    return start(terms, [user] if level is None else in_seat_order(terms, user, level)), True


@transaction.atomic
def _attempt_today(user: User, terms: Terms) -> tuple[Match, bool]:
    lock_players([user.pk])
    day = days.today()
    if seat := Seat.objects.filter(user=user, day=day).first():
        return load(seat.game_id), False
    return start(replace(terms, setup=setup_of(day)), [user], day=day), True


def in_seat_order(terms: Terms, asker: User, other: Player) -> list[Player]:
    seat = stock.rng.randrange(2) if terms.seat is None else terms.seat
    return [other, asker] if seat else [asker, other]


@transaction.atomic
def start(
    terms: Terms, players: Sequence[Player], *, setter: User | None = None, day: date | None = None
) -> Match:
    kind = terms.kind
    people = [player for player in players if isinstance(player, User)]
    registered = not any(person.is_guest for person in people)
    now = timezone.now()
    game = Game(
        kind=kind.name,
        rules_version=kind.rules.version,
        setup=terms.setup or stock.take(kind),
        turn_seconds=terms.turn_seconds,
        rated=terms.rated,
        ranked=terms.rated
        or (registered and len(people) == 1 and (terms.are_standard or bool(day))),
        public=terms.public,
        day=day,
        setter=setter,
        started_at=now,
    )
    seats = [
        Seat(game=game, number=number, kind=kind.name, day=day, user=player)
        if isinstance(player, User)
        else Seat(game=game, number=number, kind=kind.name, level=player)
        for number, player in enumerate(players)
    ]
    if terms.rated:
        before = skills([person.pk for person in people], kind.name, now)
        for seat, skill in zip(seats, before, strict=True):
            seat.rating, seat.provisional = round(skill.rating), skill.provisional

    match = Match(game, seats)
    game.turn = kind.rules.turn(match.state)
    clock.start_turn(match, now)
    game.save(force_insert=True)
    Seat.objects.bulk_create(seats)

    announcing.wake_computer(match)
    return match


@transaction.atomic
def offer_rematch(game_id: str, user: User) -> str | None:
    """The new game's id once every person has asked; the computer always agrees."""
    match = lock(game_id)
    game = match.game
    seat = match.own_seat(user)
    if not match.is_over:
        raise Refusal("not_over", _("Finish this game first."))
    if game.rematch_id or seat.number in game.rematch_offers:
        return game.rematch_id or None

    players = [_still_here(other) for other in reversed(match.seats)]
    check_room(user)
    game.rematch_offers.append(seat.number)
    if all(other.level or other.number in game.rematch_offers for other in match.seats):
        terms = Terms(match.kind, game.turn_seconds, game.rated, game.public)
        game.rematch_id = start(terms, players).game.id
    game.version += 1
    game.save(update_fields=["rematch_offers", "rematch_id", "version"])
    announcing.announce(match)
    return game.rematch_id or None


def _still_here(seat: Seat) -> Player:
    if seat.level:
        return seat.level
    if seat.user and seat.user.is_active:
        return seat.user
    raise Refusal("forbidden", _("Your opponent has left the site. Find another in the lobby."))
