"""What the admin's pages share."""

import re
from typing import Any
from urllib.parse import unquote

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest


class PlainAdmin(admin.ModelAdmin):
    change_list_template = "admin/plain_list.html"
    change_form_template = "admin/plain_form.html"
    empty_value_display = "—"

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any
    ) -> Any:
        """A ticked row is acted on even if somebody's change has since taken it off this list."""
        if not selects_all_pages(request):
            queryset = self.get_queryset(request)
        return super().response_action(request, queryset, *args, **kwargs)


def selects_all_pages(request: HttpRequest) -> bool:
    return bool(forms.BooleanField().to_python(request.POST.get("select_across")))


class OnlyChangesForm(forms.ModelForm):
    """Saves what the admin changed on the page, and keeps what others changed while it was open."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound or any(name.startswith("initial-") for name in self.data):
            for field in self.fields.values():
                field.show_hidden_initial = not field.disabled

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in self.cleaned_data.keys() - self.changed_data:
            self.cleaned_data[name] = self[name].initial
        return self.cleaned_data


def pasted(search_term: str, section: str) -> str:
    """What a link to this section of the site names, or else the term itself."""
    link = re.search(rf"/{section}/([^/?#\s]+)", search_term)
    return unquote(link[1]) if link else search_term.strip()
