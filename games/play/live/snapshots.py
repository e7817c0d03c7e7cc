"""What a player or a spectator is told about a game. Built from the rules' views alone."""

from collections.abc import Iterable
from datetime import timedelta
from urllib.parse import quote

from django.utils import timezone

from games.dictionary import lexicon
from games.play.models import Seat
from games.play.storage.match import Match
from games.rules.base import Json


def snapshot(match: Match, seat: int | None, origin: str) -> Json:
    """`origin` is the site's address as this caller knows it, such as https://example.org."""
    return _assemble(_common(match), _own(match, seat), origin)


def for_every_audience(match: Match) -> Json:
    """One message from which each socket takes its own snapshot with `pick`."""
    seats: list[int | None] = [seat.number for seat in match.seats]
    return {"common": _common(match), "audiences": [_own(match, seat) for seat in [*seats, None]]}


def pick(message: Json, seat: int | None, origin: str) -> Json:
    return _assemble(message["common"], message["audiences"][-1 if seat is None else seat], origin)


def spellings(words: Iterable[str | None]) -> dict[str, str]:
    """Those of these words that are written with ё."""
    spell = lexicon.current().spelling
    return {word: spelt for word in words if word and (spelt := spell(word)) != word}


def _assemble(common: Json, own: Json, origin: str) -> Json:
    return {**common, **own, "url": origin + common["url"]}


def _own(match: Match, seat: int | None) -> Json:
    view = match.view(seat)
    return {
        "seat": seat,
        "view": view,
        "spellings": spellings(match.rules.words(view)),
        "reviewable": match.is_open_to(seat) and match.ply > 0,
    }


def _common(match: Match) -> Json:
    game = match.game
    return {
        "id": game.id,
        "url": game.get_absolute_url(),
        "kind": game.kind,
        "version": game.version,
        "ply": match.ply,
        "turn": game.turn,
        "ms_left": _ms_left(match),
        "turn_seconds": game.turn_seconds,
        "rated": game.rated,
        "players": [{"name": seat.name, "level": seat.level} for seat in match.seats],
        "profiles": [_profile(seat) for seat in match.seats],
        "ratings": [_rating(seat) for seat in match.seats],
        "outcome": {"winner": game.winner, "reason": game.reason} if match.is_over else None,
        "rematch": {"offers": game.rematch_offers, "game": game.rematch_id or None},
        "day": game.day.isoformat() if game.day else None,
        "setter": game.setter.name if game.setter else None,
        "started_at": game.started_at.isoformat(),
    }


def _ms_left(match: Match) -> int | None:
    game = match.game
    if match.is_over or not game.turn_seconds:
        return None
    # The computer has no deadline, so its clock always reads full.
    left = game.deadline - timezone.now() if game.deadline else game.turn_length
    return max(left // timedelta(milliseconds=1), 0)


def _profile(seat: Seat) -> str | None:
    return f"/players/{quote(seat.name)}" if seat.user and seat.user.has_profile else None


def _rating(seat: Seat) -> Json | None:
    if seat.rating is None:
        return None
    return {"rating": seat.rating, "provisional": seat.provisional, "change": seat.rating_change}
