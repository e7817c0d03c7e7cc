from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.core.titles import LONGEST_TITLE
from games.lobby.forms import clock_name
from games.notifications.choosing import time_zones
from games.play.kinds import KINDS, RATED_KINDS
from games.tournaments.actions import creating
from games.tournaments.formats.marathon import MOST_SECRETS
from games.tournaments.models import Format, WeeklyArena

LENGTHS = {
    Format.ARENA: (5, 10, 15, 20, 30, 45, 60, 90),
    Format.MARATHON: (10, 15, 30, 45, 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60),
}


def length_name(minutes: int) -> str:
    if minutes % (24 * 60):
        return ngettext("%(n)d minute", "%(n)d minutes", minutes) % {"n": minutes}
    days = minutes // (24 * 60)
    return ngettext("%(n)d day", "%(n)d days", days) % {"n": days}


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=10_000)


class TournamentForm(forms.Form):
    name = forms.CharField(label=_("What it is called"), max_length=LONGEST_TITLE)
    kind = forms.ChoiceField(
        label=_("Game"), choices=[(name, KINDS[name].title) for name in RATED_KINDS]
    )
    secrets = forms.CharField(
        label=_("Your words"),
        help_text=_("Up to 20 nouns of 4 to 8 letters, in lines or with commas."),
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 4, "lang": "ru", "autocapitalize": "none"}),
    )
    count = forms.IntegerField(
        label=_("Or how many words to deal"),
        required=False,
        min_value=1,
        max_value=MOST_SECRETS,
        initial=creating.SECRETS,
    )
    minutes = forms.TypedChoiceField(label=_("How long it lasts"), coerce=int)
    turn_seconds = forms.TypedChoiceField(label=_("Clock"), coerce=int)
    starts_at = forms.DateTimeField(
        label=_("When it starts"),
        help_text=_("By your own clock. Leave it empty to start it yourself."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_("It takes the standard clock, and leaves guests out."),
        required=False,
    )

    def __init__(self, format: Format, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["minutes"].choices = [(each, length_name(each)) for each in LENGTHS.get(format, ())]
        fields["minutes"].initial = creating.MINUTES.get(format)
        turns = sorted({15, creating.ARENA_TURN_SECONDS, 60, 180, settings.TURN_SECONDS})
        fields["turn_seconds"].choices = [(each, clock_name(each)) for each in turns]
        is_arena = format == Format.ARENA
        fields["turn_seconds"].initial = (
            creating.ARENA_TURN_SECONDS if is_arena else settings.TURN_SECONDS
        )
        unused = {
            Format.ARENA: ("secrets", "count"),
            Format.ROUND_ROBIN: ("secrets", "count", "minutes"),
            Format.MARATHON: ("kind", "turn_seconds", "rated"),
        }
        for name in unused[format]:
            del fields[name]

    def clean_starts_at(self) -> datetime | None:
        at, zone = self.cleaned_data["starts_at"], self.data.get("zone")
        if at and zone in time_zones():
            return at.replace(tzinfo=ZoneInfo(str(zone)))
        return at


class WeeklyForm(TournamentForm):
    """A club's weekly arena."""

    weekday = forms.TypedChoiceField(label=_("Day of the week"), choices=WEEKDAYS, coerce=int)
    time = forms.TimeField(
        label=_("When it starts"),
        help_text=_("By your own clock."),
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )

    def __init__(self, known: WeeklyArena | None, *args: Any) -> None:
        super().__init__(Format.ARENA, *args)
        del self.fields["starts_at"], self.fields["rated"]
        self.initial = vars(known) if known else {"name": _("Weekly arena")}

    def fields_of_weekly(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        zone = given.pop("zone")
        return given | {"time_zone": zone if zone in time_zones() else ""}
