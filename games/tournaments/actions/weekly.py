"""Keeps the next of each weekly arena on the calendar."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.notifications.actions import settle
from games.notifications.kinds import Kind
from games.tournaments.actions import entering, running
from games.tournaments.models import Format, State, Tournament, WeeklyArena

TERMS = ("name", "kind", "minutes", "turn_seconds", "rated")


def next_start(weekly: WeeklyArena, after: datetime) -> datetime:
    zone = timezone.get_default_timezone()
    today = after.astimezone(zone).date()
    day = today + timedelta(days=(weekly.weekday - today.weekday()) % 7)
    starts = (datetime.combine(day + timedelta(weeks=n), weekly.time, zone) for n in (0, 1))
    return next(start for start in starts if start > after)


def schedule_all() -> None:
    for weekly_id in WeeklyArena.objects.filter(is_active=True).values_list("pk", flat=True):
        _schedule(weekly_id)


@transaction.atomic
def _schedule(weekly_id: int) -> None:
    """One that an admin has called off leaves its week empty."""
    weekly, now = WeeklyArena.objects.select_for_update().get(pk=weekly_id), timezone.now()
    if not weekly.tournaments.filter(due_at__isnull=False).exists():
        called_off = weekly.tournaments.filter(starts_at__gt=now).order_by("starts_at").last()
        at = next_start(weekly, (called_off and called_off.starts_at) or now)
        terms = {name: getattr(weekly, name) for name in TERMS}
        Tournament.objects.create(
            **terms, format=Format.ARENA, weekly=weekly, made_at=now, starts_at=at, due_at=at
        )


@transaction.atomic
def apply_changes(weekly: WeeklyArena) -> None:
    """An admin has saved it. Whoever has joined the next one stays in it."""
    for coming in weekly.tournaments.select_for_update().filter(state=State.WAITING):
        if not weekly.is_active:
            running.stop(coming)
            Tournament.objects.filter(pk=coming.pk).update(weekly=None)
            continue
        for name in TERMS:
            setattr(coming, name, getattr(weekly, name))
        coming.starts_at = coming.due_at = next_start(weekly, timezone.now())
        coming.save()
        settle(coming.get_absolute_url(), [Kind.TOURNAMENT_STARTING])
        if coming.rated:
            coming.entrants.filter(user__is_guest=True).delete()
        for entrant in coming.entrants.select_related("user"):
            if entrant.user:
                entering.remind_of_start(coming, entrant.user)
    if weekly.is_active:
        _schedule(weekly.pk)
