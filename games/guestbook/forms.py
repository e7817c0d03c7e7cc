import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.guestbook.models import LONGEST_ENTRY

# Control codes, lone surrogates, and the marks that hide text or turn it round.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2060-\u2069\ufeff]"
)


class ProseField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character and sends two, so this comes first."""
        text = _UNSEEN.sub("", unicodedata.normalize("NFC", value or ""))
        return re.sub(r"\n\s*\n", "\n\n", text.strip())


class EntryForm(forms.Form):
    text = ProseField(
        label=_("Your entry"),
        help_text=_("Up to 1000 characters. Everybody will see it."),
        max_length=LONGEST_ENTRY,
        widget=forms.Textarea({"rows": 3}),
    )


class PageForm(forms.Form):
    before = forms.IntegerField(required=False, min_value=1)
