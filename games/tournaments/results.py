"""A tournament's results as tables, for a page or a workbook."""

from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User, translated
from games.clubs.naming import Names
from games.core.spreadsheets import Rows
from games.dictionary import lexicon
from games.rules.base import Json
from games.tournaments import queries
from games.tournaments.formats.marathon import NOT_FOUND
from games.tournaments.models import Format, Pairing, State, Tournament
from games.tournaments.standings import Standings


class WordResult(NamedTuple):
    word: str
    tried: int
    found: int
    mean_guesses: float | None
    """Of those who found it."""


def may_see_words(tournament: Tournament, user: User | None) -> bool:
    is_author = user is not None and user.pk == tournament.author_id
    is_teacher = bool(tournament.club and tournament.club.is_class) and queries.is_in_charge(
        tournament, user
    )
    is_told = is_author or is_teacher or tournament.state == State.FINISHED
    return tournament.format == Format.MARATHON and is_told


def by_word(standings: Standings) -> list[WordResult]:
    results = []
    for number, secret in enumerate(standings.tournament.secrets):
        games = [each for each in standings.pairings if each.number == number and each.is_over]
        tried = [each for each in games if each.guesses]
        found = [each.guesses for each in tried if each.winner == 0]
        mean = round(fmean(found), 1) if found else None
        results.append(WordResult(lexicon.current().spelling(secret), len(tried), len(found), mean))
    return results


def by_player(standings: Standings, names: Names) -> list[Json]:
    """In a marathon, each with their game for every secret, or None if it hasn't ended."""
    count = len(standings.tournament.secrets)
    over = {(each.first_id, each.number): each for each in standings.pairings if each.is_over}
    return [
        standings.line(place, names)
        | {"name": translated(standings.name_of(place.score.player, names))}
        | {"attempts": [over.get((place.score.player, number)) for number in range(count)]}
        for place in standings.places
    ]


def sheets(standings: Standings, user: User | None) -> dict[str, Rows]:
    tournament, names = standings.tournament, Names.read_by(user)
    is_marathon, has_words = tournament.format == Format.MARATHON, may_see_words(tournament, user)
    word_results = by_word(standings) if has_words else []
    games = pgettext("how many", "Games")
    counts = [pgettext("how many", "Guesses"), games, _("Words found")]
    heading = [pgettext("on a leaderboard", "Place"), _("Player")]
    heading += counts if is_marathon else [_("Points"), games, _("Wins")]
    players: list[list[object]] = [[*heading, *(each.word for each in word_results)]]
    for line in by_player(standings, names):
        own = [line[name] for name in ("rank", "name", "points", "games", "wins")]
        players.append(own + [_guesses(each) for each in line["attempts"] if has_words])
    tables: dict[str, Rows] = {_("Players"): players}
    if has_words:
        heading = [_("Word"), _("Tried it"), _("Found by"), _("Mean guesses")]
        tables[_("Words")] = [heading, *word_results]
    elif not is_marathon:
        heading = [_("Moved first"), _("Moved second"), _("Score")]
        played = [each for each in standings.pairings if each.is_over and each.second_id]
        tables[_("Games")] = [heading, *(_game_row(standings, each, names) for each in played)]
    return tables


def _guesses(attempt: Pairing | None) -> int | None:
    if attempt is None:
        return None
    return attempt.guesses if attempt.winner == 0 else NOT_FOUND


def _game_row(standings: Standings, game: Pairing, names: Names) -> list[str]:
    two = [translated(standings.name_of(pk, names)) for pk in (game.first_id, game.second_id) if pk]
    if standings.is_void(game):
        return [*two, _("doesn't count")]
    if game.is_forfeit:
        return [*two, {0: "+ : −", 1: "− : +", None: "− : −"}[game.winner]]
    return [*two, {0: "2 : 0", 1: "0 : 2", None: "1 : 1"}[game.winner]]
