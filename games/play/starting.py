"""Starting a game: alone, against the computer or between people."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_players
from accounts.models import User
from games.core import days, limits
from games.play import clock, signals
from games.play.bulls.daily import past_setup, setup_of
from games.play.kinds import Kind
from games.play.kinds.opponents import SLOVOBOY, Opponent
from games.play.live import announcing
from games.play.models import Game, Seat, Uncounted
from games.play.storage import stock
from games.play.storage.match import Match, load
from games.play.terms import Terms, bad_terms
from games.ratings import actions as ratings
from games.ratings.glicko import Skill
from games.ratings.queries import skills
from games.realtime import load as load_of_site
from games.rules.base import Json

Player = User | Opponent


def check_room(user: User) -> None:
    """Refuse a player who starts games too fast, or has too many running, or when the site has."""
    _check_load()
    limits.check_rate("games", user.pk)
    limits.check_count(
        "games",
        Seat.objects.filter(user=user, result="").count(),
        _("You have %(limit)d unfinished games. Finish or resign one first."),
    )


def _check_load() -> None:
    if load_of_site.is_behind():
        raise load_of_site.busy()


def read_opponent(kind: Kind, level: int | None, name: str | None) -> Opponent | None:
    """The computer that a player asks for, by its level or its id. A solo game has none."""
    named = {each.id: each for each in SLOVOBOY}
    if name is not None and level is not None:
        raise bad_terms(_("Choose a level or an opponent, not both."))
    if name is not None and name not in named:
        message = _("Choose one of these opponents: %(names)s.")
        raise bad_terms(message % {"names": ", ".join(named)})
    if kind.is_solo:
        if name is not None or level is not None:
            raise bad_terms(_("This game is played alone, so it takes no level."))
        return None
    if (found := named[name] if name else kind.at_level(level)) is None:
        raise bad_terms(_("Choose the computer's level, from 1 to 5, or challenge a person."))
    if found not in kind.opponents:
        raise bad_terms(_("The named opponents play only Slovoboy. Choose a level."))
    return found


def start_alone(
    user: User,
    terms: Terms,
    opponent: Opponent | None,
    *,
    daily: bool = False,
    past_day: date | None = None,
) -> tuple[Match, bool]:
    """A solo game or one against the computer, and whether it is new: a day's word may not be."""
    if (daily or past_day) and not terms.kind.has_daily:
        raise bad_terms(_("This game has no word of the day."))
    if past_day:
        terms = replace(terms, setup=past_setup(past_day), source_id=past_day.isoformat())
    elif daily:
        return _attempt_today(user, terms)
    check_room(user)
    return start(terms, in_seat_order(terms, user, opponent) if opponent else [user]), True


@transaction.atomic
def _attempt_today(user: User, terms: Terms) -> tuple[Match, bool]:
    lock_players([user.pk])
    day = days.today()
    if seat := Seat.objects.filter(user=user, day=day).first():
        return load(seat.game_id), False
    _check_load()
    return start(replace(terms, setup=setup_of(day)), [user], day=day), True


def in_seat_order(terms: Terms, asker: User, other: Player) -> list[Player]:
    seat = stock.rng.randrange(2) if terms.seat is None else terms.seat
    return [other, asker] if seat else [asker, other]


def start(terms: Terms, players: Sequence[Player], **more: Any) -> Match:
    [match] = start_many(terms, [players], **more)
    return match


@transaction.atomic
def start_many(
    terms: Terms,
    tables: Sequence[Sequence[Player]],
    *,
    setter: User | None = None,
    day: date | None = None,
    alias: str = "",
    moves: Sequence[Json] | None = None,
) -> list[Match]:
    """A game for each table's players, in as many statements as one takes. `alias` is the name that
    a lone player gives to the setter. `moves` are the turns kept from a game that is played on."""
    now = timezone.now()
    ids = [tuple(each.pk for each in players if isinstance(each, User)) for players in tables]
    everybody = [pk for table in ids for pk in table] if terms.rated else []
    over_limit = ratings.over_limit(everybody, now)
    before = dict(zip(everybody, skills(everybody, terms.kind.name, now), strict=True))
    setups = [terms.setup] * len(tables) if terms.setup else stock.take(terms.kind, len(tables))
    matches = []
    for players, user_ids, setup in zip(tables, ids, setups, strict=True):
        is_rated = terms.rated and user_ids not in over_limit
        game, seats = lay_out(replace(terms, rated=is_rated), players, now, day)
        game.setup, game.setter = setup, setter
        game.moves, game.played_on = list(moves or ()), moves is not None
        if is_rated:
            show_ratings(seats, [before[pk] for pk in user_ids])
        elif terms.rated:
            game.uncounted = Uncounted.PAIR_LIMIT
        seats[0].alias = alias

        matches.append(match := Match(game, seats))
        game.turn = match.rules.turn(match.state)
        if terms.wait and match.is_between_people and not match.is_slow:
            game.waiting_for = [seat.number for seat in seats]
        clock.start_turn(match, now)

    Game.objects.bulk_create(match.game for match in matches)
    Seat.objects.bulk_create(seat for match in matches for seat in match.seats)
    for match in matches:
        signals.game_started.send(None, match=match)
        if match.is_slow:
            signals.slow_turn_started.send(None, match=match)
        announcing.wake_computer(match)
    return matches


def lay_out(
    terms: Terms, players: Sequence[Player], now: datetime, day: date | None = None
) -> tuple[Game, list[Seat]]:
    """A new game and its seats, unsaved and with no setup yet."""
    people = [player for player in players if isinstance(player, User)]
    if any(person.is_pupil for person in people):
        terms = replace(terms, public=False, polite=True)
    uncounted = _why_uncounted(terms, people[0], day) if len(people) == 1 else ""
    game = Game(
        **terms.columns(),
        rules_version=terms.kind.rules.version,
        ranked=terms.rated or (len(people) == 1 and not uncounted),
        uncounted=uncounted,
        day=day,
        started_at=now,
    )
    seats = [
        Seat(game=game, number=number, kind=game.kind, **_sitting(player, day))
        for number, player in enumerate(players)
    ]
    return game, seats


def _sitting(player: Player, day: date | None) -> Json:
    return {"user": player, "day": day} if isinstance(player, User) else player.columns()


def show_ratings(seats: Sequence[Seat], before: Sequence[Skill]) -> None:
    for seat, skill in zip(seats, before, strict=True):
        seat.rating, seat.provisional = round(skill.rating), skill.provisional


def _why_uncounted(terms: Terms, person: User, day: date | None) -> str:
    """Of a game alone or against the computer, where having no clock is standard too."""
    if terms.assisted:
        return Uncounted.ASSISTED
    if not (day or terms.are_standard or (terms.setup is None and not terms.turn_seconds)):
        return Uncounted.TERMS
    return Uncounted.GUEST if person.is_guest else ""
