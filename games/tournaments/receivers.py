from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.clubs import signals as clubs
from games.clubs.models import Club, Member
from games.play import signals as play
from games.play.models import Game, Seat, Source
from games.play.storage.match import Match
from games.rules.base import Json
from games.tournaments.actions import entering, games, running
from games.tournaments.models import Entrant, Tournament

KEYS = ("tournaments.Tournament.author", "tournaments.Entrant.user")


@receiver(play.game_ended)
def count_end(match: Match, by: Seat | None, **signal: Any) -> None:
    if match.game.source == Source.TOURNAMENT:
        games.count_end(match, goes_on=by is not None)


@receiver(play.outage_ended)
def give_back(lost: timedelta, **signal: Any) -> None:
    running.give_back(lost)


@receiver(play.admitting)
def admit(game: Game, user: User | None, **signal: Any) -> bool:
    is_ours = game.source == Source.TOURNAMENT and user is not None
    return is_ours and Member.objects.filter(club__tournaments=game.source_id, user=user).exists()


@receiver(clubs.member_renamed)
def rename(member: Member, **signal: Any) -> None:
    member.user.entries.filter(tournament__club=member.club_id).update(alias=member.name)


@receiver(clubs.member_gone)
def withdraw_member(club: Club, user: User, **signal: Any) -> None:
    for tournament in Tournament.objects.filter(
        club=club.pk, entrants__user=user, due_at__isnull=False
    ):
        entering.leave(tournament, user)


@receiver(clubs.describing)
def describe(club: Club, **signal: Any) -> Json:
    unfinished = club.tournaments.filter(due_at__isnull=False).order_by("made_at")
    return {"tournaments": list(unfinished.values("id", "name", "state"))}


@signals.answers(signals.merged, *KEYS)
def take_over(guest: User, user: User, **signal: Any) -> None:
    """Where both have entered, the account's entry goes on, and the guest's has left."""
    for tournament in Tournament.objects.filter(entrants__user=guest).filter(entrants__user=user):
        entering.withdraw(tournament, guest)
    guest.entries.exclude(tournament__in=user.entries.values("tournament")).update(user=user)


@signals.answers(signals.banned, *KEYS)
def withdraw(user: User, **signal: Any) -> None:
    """Their games have been resigned. A tournament of theirs goes on for its players."""
    for tournament in Tournament.objects.filter(entrants__user=user, due_at__isnull=False):
        entering.withdraw(tournament, user)


@signals.answers(signals.erased, *KEYS)
def erase(user: User, **signal: Any) -> None:
    Entrant.objects.filter(user=user).update(alias="")


@signals.answers(signals.exporting)
def export(user: User, **signal: Any) -> Json:
    entries = user.entries.values("tournament", "tournament__name", "alias", "games", "wins")
    return {
        "tournaments_entered": list(entries),
        "tournaments_held": list(user.tournaments.values("id", "name", "format")),
    }
