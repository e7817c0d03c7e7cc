from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.forms import cleaned
from games.play.kinds import KINDS
from games.play.models import Result
from games.records import history, queries


class FilterForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Which game"),
        required=False,
        choices=[
            ("", _("All games")),
            *((name, kind.title) for name, kind in KINDS.items()),
            (history.DAILY, _("Word of the day")),
            (history.WORDS_SET, _("Words for friends")),
        ],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any result")),
            (Result.WIN.value, _("Wins")),
            (Result.DRAW.value, _("Draws")),
            (Result.LOSS.value, _("Losses")),
        ],
    )
    rated = forms.TypedChoiceField(
        label=_("Rated or casual"),
        required=False,
        choices=[("", _("Any type")), ("true", _("Rated only")), ("false", _("Casual only"))],
        coerce="true".__eq__,
        empty_value=None,
    )
    opponent = forms.CharField(required=False, widget=forms.HiddenInput)
    before = forms.IntegerField(required=False, min_value=1)

    def as_filter(self) -> history.Filter:
        asked: dict[str, Any] = dict(cleaned(self))
        name = asked.pop("opponent")
        return history.Filter(**asked, opponent=queries.player_named(name) if name else None)
