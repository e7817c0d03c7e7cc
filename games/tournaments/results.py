"""A tournament's results as tables, for a page or a workbook, and its start for a calendar."""

from datetime import UTC, timedelta
from statistics import fmean
from typing import NamedTuple

import icalendar
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from games.core.identity import site_name
from games.core.spreadsheets import Rows
from games.dictionary.lexicon import Lexicon
from games.rules.base import Json
from games.tournaments.actions.entering import REMINDER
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
    is_marathon = tournament.format == Format.MARATHON
    return is_marathon and (is_author or tournament.state == State.FINISHED)


def by_word(standings: Standings, words: Lexicon) -> list[WordResult]:
    results = []
    for number, secret in enumerate(standings.tournament.secrets):
        games = [each for each in standings.pairings if each.number == number and each.is_over]
        tried = [each for each in games if each.guesses]
        found = [each.guesses for each in tried if each.winner == 0]
        mean = round(fmean(found), 1) if found else None
        results.append(WordResult(words.spelling(secret), len(tried), len(found), mean))
    return results


def by_player(standings: Standings) -> list[Json]:
    """In a marathon, each with their game for every secret, or None if it hasn't ended."""
    count = len(standings.tournament.secrets)
    over = {(each.first_id, each.number): each for each in standings.pairings if each.is_over}
    return [
        standings.line(place)
        | {"attempts": [over.get((place.score.player, number)) for number in range(count)]}
        for place in standings.places
    ]


def sheets(standings: Standings, user: User | None, words: Lexicon) -> dict[str, Rows]:
    tournament = standings.tournament
    is_marathon, has_words = tournament.format == Format.MARATHON, may_see_words(tournament, user)
    word_results = by_word(standings, words) if has_words else []
    games = pgettext("how many", "Games")
    counts = [pgettext("how many", "Guesses"), games, _("Words found")]
    heading = [pgettext("on a leaderboard", "Place"), _("Player")]
    heading += counts if is_marathon else [_("Points"), games, _("Wins")]
    players: list[list[object]] = [[*heading, *(each.word for each in word_results)]]
    for line in by_player(standings):
        own = [line[name] for name in ("rank", "name", "points", "games", "wins")]
        players.append(own + [_guesses(each) for each in line["attempts"] if has_words])
    tables: dict[str, Rows] = {_("Players"): players}
    if has_words:
        heading = [_("Word"), _("Tried it"), _("Found by"), _("Mean guesses")]
        tables[_("Words")] = [heading, *word_results]
    elif not is_marathon:
        heading = [_("Moved first"), _("Moved second"), _("Score")]
        played = [each for each in standings.pairings if each.is_over and each.second_id]
        tables[_("Games")] = [heading, *(_game_row(standings, each) for each in played)]
    return tables


def _guesses(attempt: Pairing | None) -> int | None:
    if attempt is None:
        return None
    return attempt.guesses if attempt.winner == 0 else NOT_FOUND


def _game_row(standings: Standings, game: Pairing) -> list[str]:
    names = [standings.rows[pk].name for pk in (game.first_id, game.second_id) if pk]
    if game.is_forfeit:
        return [*names, {0: "+ : −", 1: "− : +", None: "− : −"}[game.winner]]
    return [*names, {0: "2 : 0", 1: "0 : 2", None: "1 : 1"}[game.winner]]


def calendar(tournament: Tournament, origin: str) -> bytes:
    """A weekly arena's event repeats, by the site's own clock."""
    assert tournament.starts_at
    is_weekly = tournament.weekly_id is not None
    link = origin + ("/tournaments" if is_weekly else tournament.get_absolute_url())
    name = f"weekly-{tournament.weekly_id}" if is_weekly else tournament.id
    start = tournament.starts_at.astimezone(timezone.get_default_timezone() if is_weekly else UTC)
    event, alarm, whole = icalendar.Event(), icalendar.Alarm(), icalendar.Calendar()
    fields = {
        "uid": f"{name}@{origin.partition('://')[2]}",
        "dtstamp": timezone.now(),
        "dtstart": start,
        "dtend": start + (tournament.length or timedelta(hours=1)),
        "summary": tournament.name,
        "description": link,
        "location": site_name(),
        "url": link,
        **({"rrule": {"freq": "weekly"}} if is_weekly else {}),
    }
    reminder = {"action": "DISPLAY", "description": tournament.name, "trigger": -REMINDER}
    about = {"prodid": "-//wordgames//EN", "version": "2.0"}
    for part, values in ((event, fields), (alarm, reminder), (whole, about)):
        for key, value in values.items():
            part.add(key, value)
    event.add_component(alarm)
    whole.add_component(event)
    if is_weekly:
        whole.add_missing_timezones(first_date=start.date() - timedelta(days=366))
    return bytes(whole.to_ical())
