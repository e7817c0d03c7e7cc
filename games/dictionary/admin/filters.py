from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.dictionary.models import ListName, Report


class _Filter(admin.SimpleListFilter):
    options: dict[str, tuple[Any, Q]]
    """The label and the condition for each value of the parameter."""

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _condition) in self.options.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self.options.get(self.value() or "", ("", Q()))[1])


class ListFilter(_Filter):
    title = _("list")
    parameter_name = "list"
    options = {
        "nouns": (ListName.NOUNS.label, Q(noun=True)),
        "guesses": (ListName.GUESSES.label, Q(guess=True)),
        "secrets": (ListName.SECRETS.label, Q(secret=True)),
        "candidates": (_("Could be made secrets"), Q(noun=True, guess=True, secret=False)),
        "none": (_("On no list"), Q(noun=False, guess=False)),
    }


class PlayedListFilter(_Filter):
    title = _("list")
    parameter_name = "list"
    options = {
        name.value: (name.label, Q(list_name=name)) for name in (ListName.NOUNS, ListName.GUESSES)
    }


class CommonnessFilter(_Filter):
    title = _("commonness")
    parameter_name = "commonness"
    options = {
        "everyday": (_("Everyday: 20 per million or more"), Q(frequency__gte=20)),
        "common": (_("Common: 4 to 20"), Q(frequency__gte=4, frequency__lt=20)),
        "uncommon": (_("Uncommon: 0.5 to 4"), Q(frequency__gte=0.5, frequency__lt=4)),
        "rare": (_("Rare: under 0.5"), Q(frequency__lt=0.5)),
    }


class StatusFilter(_Filter):
    """Shows the waiting reports unless told otherwise."""

    title = _("status")
    parameter_name = "status"
    options = {
        **{status.value: (status.label, Q(status=status)) for status in Report.Status},
        "all": (_("All"), Q()),
    }

    def value(self) -> str:
        return super().value() or Report.Status.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        choices = super().choices(changelist)
        next(choices)  # Django's own "All" is the absence of a value
        return choices
