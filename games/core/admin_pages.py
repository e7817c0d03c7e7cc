"""What the admin's pages share."""

import re
from typing import Any
from urllib.parse import unquote

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path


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


class FiguresAdmin(admin.ModelAdmin):
    """One page of figures, for those who may see games. Its model only gives it a place."""

    template: str

    def figures(self) -> dict[str, Any]:
        raise NotImplementedError

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("play.view_game")

    has_module_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [path("", self.admin_site.admin_view(self.changelist_view), name=name)]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = self.figures() | self.admin_site.each_context(request)
        return TemplateResponse(request, self.template, context)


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
