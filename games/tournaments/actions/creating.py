"""Making a tournament: its terms, and a marathon's secrets."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_players
from accounts.models import User
from games.clubs import queries as clubs
from games.core import limits
from games.core.refusals import Refusal
from games.core.titles import clean_title
from games.dictionary import lexicon
from games.play.kinds import KINDS, refusals, setups
from games.play.models import SLOW_SECONDS
from games.play.storage.stock import rng
from games.play.terms import bad_terms, read_kind
from games.tournaments import pasted
from games.tournaments.formats.marathon import MOST_SECRETS
from games.tournaments.models import Format, Tournament

ARENA_TURN_SECONDS, SECRETS = 30, 5
MINUTES = {Format.ARENA: 20, Format.MARATHON: 24 * 60}
MOST_MINUTES = {Format.ARENA: 6 * 60, Format.MARATHON: 7 * 24 * 60}
FURTHEST_START = timedelta(days=366)
# One that its author is to start, and doesn't, is called off after this long.
LONGEST_WAIT = timedelta(days=7)


@transaction.atomic
def create(
    author: User,
    name: str,
    format: str,
    kind: str,
    *,
    starts_at: datetime | None = None,
    minutes: int | None = None,
    turn_seconds: int | None = None,
    rated: bool = False,
    club: str | None = None,
    count: int | None = None,
    secrets: Sequence[str] | None = None,
) -> Tournament:
    if author.is_guest:
        raise Refusal("forbidden", _("Sign up to hold a tournament. Its players needn't."))
    made = drawn_up(name, format, kind, minutes, turn_seconds, rated)
    made.author = author
    lock_players([author.pk])  # For the count below.
    if club:
        place = clubs.lock_place(club, author)
        made.club = (clubs.as_leader(place) if place.club.is_class else place).club
    if format == Format.MARATHON:
        polite = made.club is not None and made.club.is_class
        made.secrets = _secrets(count, secrets, polite=polite)
    elif count is not None or secrets is not None:
        raise bad_terms(_("Only a marathon has a list of words."))
    if starts_at and not -timedelta(minutes=5) < starts_at - made.made_at < FURTHEST_START:
        raise bad_terms(_("The start must be in the future, and within a year."))
    made.starts_at, made.due_at = starts_at, starts_at or made.made_at + LONGEST_WAIT
    unfinished = author.tournaments.filter(due_at__isnull=False).count()
    message = _("You have %(limit)d unfinished tournaments. End one first.")
    limits.check_count("tournaments", unfinished, message)
    limits.check_rate("organising", author.pk)
    made.save(force_insert=True)
    return made


def drawn_up(
    name: str, format: str, kind: str, minutes: int | None, turn_seconds: int | None, rated: bool
) -> Tournament:
    """Unsaved, on terms that go together."""
    if format not in Format.values:
        message = _("Choose one of these formats: %(formats)s.")
        raise bad_terms(message % {"formats": ", ".join(Format.values)})
    is_marathon, game = format == Format.MARATHON, read_kind(kind)
    if game.is_solo != is_marathon or (is_marathon and game.chosen is not setups.CHOSEN_SECRET):
        message = _("A marathon is of %(solo)s, and the other formats are of games for two.")
        raise bad_terms(message % {"solo": KINDS["bulls"].title})
    if is_marathon and (turn_seconds or rated):
        raise bad_terms(_("A marathon has no clock and no rating."))
    if turn_seconds is None and not is_marathon:
        is_quick = format == Format.ARENA and not rated
        turn_seconds = ARENA_TURN_SECONDS if is_quick else settings.TURN_SECONDS
    if not (is_marathon or 0 < (turn_seconds or 0) < SLOW_SECONDS):
        raise bad_terms(_("A tournament's games are live: a turn has a clock, of under an hour."))
    if rated and turn_seconds != settings.TURN_SECONDS:
        message = _("A tournament is rated only with the standard clock, of %(seconds)d s.")
        raise bad_terms(message % {"seconds": settings.TURN_SECONDS})
    if format == Format.ROUND_ROBIN:
        minutes = None
    else:
        minutes, most = (
            MINUTES[Format(format)] if minutes is None else minutes,
            MOST_MINUTES[Format(format)],
        )
        if not 1 <= minutes <= most:
            raise bad_terms(_("It may last from 1 to %(most)d minutes.") % {"most": most})
    return Tournament(
        name=clean_title(name),
        format=format,
        kind=kind,
        minutes=minutes,
        turn_seconds=turn_seconds or 0,
        rated=rated,
        made_at=timezone.now(),
    )


def _secrets(count: int | None, given: Sequence[str] | None, *, polite: bool) -> list[str]:
    if given is not None and count is not None:
        raise bad_terms(_("Give either the words or how many to deal, and not both."))
    count = len(given) if given is not None else SECRETS if count is None else count
    if not 1 <= count <= MOST_SECRETS:
        raise bad_terms(_("A marathon has from 1 to %(most)d words.") % {"most": MOST_SECRETS})
    if given is None:
        pool = setups.secrets_of(lexicon.current().lists)
        return rng.sample(pool, min(count, len(pool)))
    for text in given:
        with refusals.in_words("nouns"):  # With the usual code, such as `not_a_word`.
            setups.CHOSEN_SECRET.read(text)
    checked = pasted.check([pasted.Piece(text) for text in given], polite=polite)
    for each in checked:
        if each.problem:
            raise bad_terms(f"«{each.text.strip()}»: {each.problem}")
    return [each.secret for each in checked if each.secret]
