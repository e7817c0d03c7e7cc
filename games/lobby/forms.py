from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.names import LONGEST
from games.play.kinds import Kind

DAY = 24 * 3600
TURN_LENGTHS = (30, 60, 180, 600, DAY, 3 * DAY)


def clock_name(seconds: int) -> str:
    if not seconds:
        return _("No clock")
    if seconds % 60:
        return ngettext("%(n)d second a turn", "%(n)d seconds a turn", seconds) % {"n": seconds}
    if seconds % DAY == 0:
        days = seconds // DAY
        return ngettext("%(n)d day a turn", "%(n)d days a turn", days) % {"n": days}
    if seconds % 3600 == 0:
        hours = seconds // 3600
        return ngettext("%(n)d hour a turn", "%(n)d hours a turn", hours) % {"n": hours}
    minutes = seconds // 60
    return ngettext("%(n)d minute a turn", "%(n)d minutes a turn", minutes) % {"n": minutes}


class ChallengeForm(forms.Form):
    """The terms of `read_terms`, and who may accept and watch. All but a secret have defaults."""

    secret = forms.CharField(
        label=gettext_lazy("Your word"),
        help_text=gettext_lazy("A noun of 4 to 8 letters."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "lang": "ru"}),
    )
    turn_seconds = forms.TypedChoiceField(
        label=gettext_lazy("Clock"), required=False, coerce=int, empty_value=None
    )
    seat = forms.TypedChoiceField(
        label=gettext_lazy("Who moves first"),
        choices=[
            ("", gettext_lazy("Drawn by lot")),
            (0, gettext_lazy("I do")),
            (1, gettext_lazy("My opponent")),
        ],
        required=False,
        coerce=int,
        empty_value=None,
    )
    to = forms.CharField(
        label=gettext_lazy("Player to challenge"),
        help_text=gettext_lazy("Leave it empty to get a link that anybody can accept."),
        max_length=LONGEST,
        required=False,
        empty_value=None,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    rated = forms.BooleanField(
        label=gettext_lazy("Rated game"),
        help_text=gettext_lazy("With the standard clock, and the first move by lot."),
        required=False,
    )
    many = forms.BooleanField(
        label=gettext_lazy("One word for many"),
        help_text=gettext_lazy(
            "Anybody with the link plays it once, and you get a table of results."
        ),
        required=False,
    )
    public = forms.BooleanField(
        label=gettext_lazy("Let anybody in the lobby accept"),
        help_text=gettext_lazy("Unless you name a player above."),
        required=False,
    )
    watchers = forms.ChoiceField(
        label=gettext_lazy("Who may watch"),
        choices=[
            ("all", gettext_lazy("Anybody")),
            ("link", gettext_lazy("Only those with the link")),
        ],
        required=False,
    )

    def __init__(
        self, kind: Kind, *args: Any, is_member: bool, for_club: bool, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        lengths = [*sorted({*TURN_LENGTHS, settings.TURN_SECONDS}), 0]
        clock: Any = self.fields["turn_seconds"]
        clock.choices = [(seconds, clock_name(seconds)) for seconds in lengths]
        clock.initial = settings.TURN_SECONDS
        for name in (
            ("turn_seconds", "seat", "rated", "watchers") if kind.is_solo else ("secret", "many")
        ):
            del self.fields[name]
        if not is_member:
            self.fields.pop("rated", None)
        for name in ("to", "many", "public") if for_club else ():
            self.fields.pop(name, None)

    def clean(self) -> None:
        asked = self.cleaned_data
        if asked.get("to"):
            asked["public"] = False  # The lobby's link ticks it, so a typed name says more.
            if asked.get("many"):
                self.add_error("many", _("Untick this, or leave the player's name empty."))
        is_usual = asked.get("turn_seconds") in (None, settings.TURN_SECONDS)
        if asked.get("rated") and not (is_usual and asked.get("seat") is None):
            message = _("Untick this, or choose “%(clock)s” and the first move by lot.")
            self.add_error("rated", message % {"clock": clock_name(settings.TURN_SECONDS)})


class ClockForm(forms.Form):
    turn_seconds = forms.IntegerField()
