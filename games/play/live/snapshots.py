"""What a player or a spectator is told about a game. Built from the rules' views alone."""

from collections.abc import Iterable
from datetime import timedelta
from urllib.parse import quote

from django.utils import timezone

from accounts.models import User
from games.clubs.naming import Names
from games.dictionary import lexicon
from games.play import naming
from games.play.models import Seat
from games.play.storage.match import Match
from games.rules.base import Json, Reason

# A seat's number, SETTER for whoever set the word, or None for a spectator.
Audience = int | None
SETTER = -2  # Which is also its place among a message's audiences.


def for_player(match: Match, user: User | None, origin: str, names: Names | None = None) -> Json:
    """`origin` is the site's address as this caller knows it, such as https://example.org."""
    common = _common(match, names or Names.read_by(user))
    return _assemble(common, _own(match, audience_of(match, user)), origin)


def audience_of(match: Match, user: User | None) -> Audience:
    user_id = user.pk if user else None
    seat = match.seat_of(user_id)
    return SETTER if seat is None and match.is_set_by(user_id) else seat


def for_every_audience(match: Match) -> Json:
    """One message from which each socket takes its own snapshot with `pick`. Where names or the
    right to watch depend on the reader, it has no audiences, and each socket reads for itself."""
    if naming.depend_on_reader(match):
        game = match.game
        return {"common": {"id": game.id, "version": game.version, "outcome": _outcome(match)}}
    setter: list[Audience] = [SETTER] if match.game.setter_id else []
    anybodys = _own(match, None)
    # Mostly all have the same view, and it is most of the message.
    differences = [
        {name: value for name, value in _own(match, each).items() if value != anybodys[name]}
        if match.kind.has_secret or match.is_over
        else {"seat": each}
        for each in (*(seat.number for seat in match.seats), *setter)
    ]
    return {"common": _common(match, Names(None)) | anybodys, "audiences": [*differences, {}]}


def pick(message: Json, seat: Audience, origin: str) -> Json:
    return _assemble(message["common"], message["audiences"][-1 if seat is None else seat], origin)


def spellings(words: Iterable[str | None]) -> dict[str, str]:
    """Those of these words that are written with ё."""
    spell = lexicon.current().spelling
    return {word: spelt for word in words if word and (spelt := spell(word)) != word}


def _assemble(common: Json, own: Json, origin: str) -> Json:
    return {**common, **own, "url": origin + common["url"]}


def _own(match: Match, audience: Audience) -> Json:
    seat = None if audience == SETTER else audience
    view = match.setters_view() if audience == SETTER else match.view(seat)
    was_played = match.ply > 0 and match.game.reason not in (Reason.ABORTED, Reason.FORFEIT)
    return {
        "seat": seat,
        "view": view,
        "spellings": spellings(match.rules.words(view)),
        "reviewable": match.is_open_to(seat) and was_played,
    }


def _common(match: Match, names: Names) -> Json:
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
        "uncounted": game.uncounted or None,
        "assisted": game.assisted,
        "played_on": game.played_on,
        "source": game.source or None,
        "wait": game.wait,
        "waiting_for": game.waiting_for,
        "paused": match.is_paused,
        "slow": match.is_slow,
        "players": naming.players(match.seats, names),
        "opponent": (match.computer.id or None) if match.computer else None,
        "profiles": [_profile(seat, names) for seat in match.seats],
        "ratings": [_rating(seat) for seat in match.seats],
        "outcome": _outcome(match),
        "rematch": {
            "offers": game.rematch_offers,
            "game": game.rematch_id or None,
            "allowed": game.has_rematch,
        },
        "day": game.day.isoformat() if game.day else None,
        "setter": naming.setter_name(game, names),
        "started_at": game.started_at.isoformat(),
    }


def _ms_left(match: Match) -> int | None:
    game = match.game
    if match.is_over or not game.turn_seconds or game.waiting_for or match.is_paused:
        return None
    # The computer has no deadline, so its clock always reads full.
    left = game.deadline - timezone.now() if game.deadline else game.turn_length
    return max(left // timedelta(milliseconds=1), 0)


def _outcome(match: Match) -> Json | None:
    return {"winner": match.game.winner, "reason": match.game.reason} if match.is_over else None


def _profile(seat: Seat, names: Names) -> str | None:
    if not (seat.user and seat.user.has_profile) or names.conceals(seat.user, seat.game.club_id):
        return None
    return f"/players/{quote(seat.user.name)}"


def _rating(seat: Seat) -> Json | None:
    if seat.rating is None:
        return None
    after = seat.provisional if seat.provisional_after is None else seat.provisional_after
    return {
        "rating": seat.rating,
        "provisional": seat.provisional,
        "change": seat.rating_change,
        "provisional_after": after,
    }
