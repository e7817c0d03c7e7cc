"""The names in a game, for one reader."""

from django.utils.translation import gettext as _

from accounts.models import translated
from accounts.names import COMPUTER, GUEST
from games.clubs.naming import Names
from games.play.kinds import opponent_in
from games.play.models import Game, Seat, Source
from games.play.storage.match import Match
from games.rules.base import Json, Reason


def name_at(seat: Seat, names: Names) -> str:
    """As the API has it."""
    if seat.level:
        return COMPUTER
    if seat.number and seat.game.source == Source.LOCAL:
        return GUEST
    is_told = names.reader_id is not None and names.reader_id in (seat.user_id, seat.game.setter_id)
    return names.of(seat.user, seat.game.club_id, seat.alias if is_told else "")


def shown_name(seat: Seat, names: Names) -> str:
    """As a page has it."""
    if opponent := opponent_in(seat):
        return str(opponent.name)
    return translated(name_at(seat, names))


def setter_name(game: Game, names: Names) -> str | None:
    return names.of_author(game.setter, game.club_id) if game.setter else None


def players(seats: list[Seat], names: Names) -> list[Json]:
    return [{"name": name_at(seat, names), "level": seat.level} for seat in seats]


def depend_on_reader(match: Match) -> bool:
    people = [match.game.setter, *(seat.user for seat in match.seats)]
    has_pupil = any(person and person.is_pupil for person in people)
    return has_pupil or match.game.members_only or bool(match.seats[0].alias)


def headline(match: Match, names: Names) -> str:
    title = _("Word of the day") if match.game.day else str(match.kind.title)
    return f"{title}: {' — '.join(shown_name(seat, names) for seat in match.seats)}"


def summary(match: Match, names: Names) -> str:
    """A line for a link's preview. It names no word."""
    game = match.game
    if not match.is_over:
        return _("The game is on.")
    if game.reason == Reason.ABORTED:
        return _("The game was called off.")
    if match.is_sealed:
        return _("The game is over. Its guesses are hidden while others play the same word.")
    if match.kind.is_solo:
        if game.winner is None:
            return _("The word wasn't found. Step through the guesses.")
        return _("The word was found on guess %(number)d.") % {"number": match.ply}
    if game.winner is None:
        return _("A draw. Step through the moves.")
    name = shown_name(match.seats[game.winner], names)
    return _("Winner: %(name)s. Step through the moves.") % {"name": name}


def picture(match: Match) -> str:
    """For a link's preview."""
    if match.game.day:
        return "daily"
    return "word" if match.game.setter_id else match.kind.name.partition("-")[0]
