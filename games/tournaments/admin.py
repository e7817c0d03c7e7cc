from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.admin_pages import OnlyChangesForm, PlainAdmin
from games.core.refusals import Refusal
from games.play.kinds import KINDS, RATED_KINDS
from games.tournaments.actions import creating, running, weekly
from games.tournaments.models import Format, Tournament, WeeklyArena


class WeeklyArenaForm(OnlyChangesForm):
    kind = forms.ChoiceField(
        label=_("Game"), choices=[(name, KINDS[name].title) for name in RATED_KINDS]
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors:
            terms = {name: self.cleaned_data[name] for name in weekly.TERMS}
            try:
                creating.drawn_up(format=Format.ARENA, **terms)
            except Refusal as refusal:
                raise forms.ValidationError(refusal.message) from None
        return self.cleaned_data


@admin.register(WeeklyArena)
class WeeklyArenaAdmin(PlainAdmin):
    form = WeeklyArenaForm
    list_display = ["name", "weekday", "time", "minutes", "is_active"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[WeeklyArena]:
        return super().get_queryset(request).filter(club=None)

    def save_model(self, request: HttpRequest, obj: WeeklyArena, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        obj.refresh_from_db()
        weekly.apply_changes(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # Unticking it also calls off the next one.


@admin.register(Tournament)
class TournamentAdmin(PlainAdmin):
    """For ending one, or correcting its name. A marathon's words aren't shown."""

    list_display = ["name", "format", "state", "author", "starts_at"]
    list_filter = ["state", "format"]
    ordering = ["-made_at"]
    fields = ["name", "format", "state", "author", "starts_at"]
    readonly_fields = ["format", "state", "author", "starts_at"]
    actions = ["end"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in ("state__exact", "format__exact")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description=_("End the selected tournaments"), permissions=["change"])
    def end(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        for tournament in chosen:
            running.stop(tournament)
