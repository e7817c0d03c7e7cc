"""Keeps the next of each weekly arena on the calendar."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import queries as clubs
from games.clubs.models import Club
from games.core.refusals import Refusal
from games.notifications.actions import notify_soon
from games.notifications.choosing import time_zones
from games.notifications.kinds import NotificationKind
from games.tournaments import queries
from games.tournaments.actions import creating, entering, running
from games.tournaments.models import Format, State, Tournament, WeeklyArena

TERMS = ("name", "kind", "minutes", "turn_seconds", "rated")


def next_start(weekly: WeeklyArena, after: datetime) -> datetime:
    zone = weekly.zone
    today = after.astimezone(zone).date()
    day = today + timedelta(days=(weekly.weekday - today.weekday()) % 7)
    starts = (datetime.combine(day + timedelta(weeks=n), weekly.time, zone) for n in (0, 1))
    return next(start for start in starts if start > after)


def schedule_all() -> None:
    held = WeeklyArena.objects.filter(is_active=True).exclude(club__is_closed=True)
    unplanned = held.filter(
        ~Exists(Tournament.objects.filter(weekly=OuterRef("pk"), due_at__isnull=False))
    )
    for weekly_id, club_id in unplanned.values_list("pk", "club"):
        with suppress(Refusal), transaction.atomic():
            if not (club_id and clubs.lock(club_id).is_closed):
                _schedule(weekly_id)


@transaction.atomic
def set_for_club(user: User, club_id: str, **fields: Any) -> None:
    """A leader sets or changes the club's own."""
    club = clubs.as_leader(clubs.lock_place(club_id, user)).club
    if fields["time_zone"] and fields["time_zone"] not in time_zones():
        raise Refusal("bad_request", _("Name a time zone such as Europe/Moscow."))
    terms = {name: fields.get(name, False) for name in TERMS}
    fields |= {"name": creating.drawn_up(format=Format.ARENA, **terms).name, "is_active": True}
    apply_changes(WeeklyArena.objects.update_or_create(club=club, defaults=fields)[0])


@transaction.atomic
def stop_for_club(user: User, club_id: str) -> None:
    if weekly := queries.weekly_of(clubs.as_leader(clubs.lock_place(club_id, user)).club):
        weekly.is_active = False
        weekly.save()
        apply_changes(weekly)


@transaction.atomic
def _schedule(weekly_id: int) -> None:
    """One that has been called off leaves its week empty."""
    weekly, now = WeeklyArena.objects.select_for_update().get(pk=weekly_id), timezone.now()
    if weekly.is_active and not weekly.tournaments.filter(due_at__isnull=False).exists():
        called_off = weekly.tournaments.filter(starts_at__gt=now).order_by("starts_at").last()
        at = next_start(weekly, (called_off and called_off.starts_at) or now)
        terms = {name: getattr(weekly, name) for name in TERMS}
        Tournament.objects.create(
            **terms,
            format=Format.ARENA,
            weekly=weekly,
            club_id=weekly.club_id,
            made_at=now,
            starts_at=at,
            due_at=at,
        )


@transaction.atomic
def apply_changes(weekly: WeeklyArena) -> None:
    """It has been saved. Whoever has joined the next one stays in it."""
    for coming in weekly.tournaments.select_for_update().filter(state=State.WAITING):
        if not weekly.is_active:
            running.wind_up(coming)
            Tournament.objects.filter(pk=coming.pk).update(weekly=None)
            continue
        for name in TERMS:
            setattr(coming, name, getattr(weekly, name))
        before, at = coming.starts_at, next_start(weekly, timezone.now())
        coming.starts_at = coming.due_at = at
        coming.save()
        shut_out = list(User.objects.filter(entries__tournament=coming, is_guest=True))
        for guest in shut_out if coming.rated else ():
            entering.withdraw(coming, guest)
        if at != before:
            running.tell(coming, whole_club=True, what="moved", at=at.isoformat())
            for user in User.objects.filter(entries__tournament=coming):
                entering.remind_of_start(coming, user)
        if coming.rated:
            news, url = {"what": "rated", "title": coming.name}, coming.get_absolute_url()
            notify_soon(
                [each.pk for each in shut_out], NotificationKind.TOURNAMENT_STARTING, news, url=url
            )
    _schedule(weekly.pk)


def resume(club: Club) -> None:
    """It is locked, and has been reopened. The arena that closing called off is held after all."""
    if weekly := queries.weekly_of(club):
        weekly.tournaments.filter(is_called_off=True).update(weekly=None)
        _schedule(weekly.pk)
