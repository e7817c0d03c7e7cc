from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from games.core.admin_pages import PlainAdmin
from wordgames.ownership import activity
from wordgames.ownership.forms import NoticeForm, PageForm
from wordgames.ownership.models import Activity, Notice, Page

_HOW_TO_WRITE = _(
    "Write in Markdown: ## a heading, **bold**, - a list, [a link](https://example.org). "
    "HTML is shown as text. The site's contact is added below by itself."
)


class _Styled(PlainAdmin):
    class Media:
        css = {"all": ["css/site/owner-admin.css"]}


@admin.register(Page)
class PageAdmin(_Styled):
    form = PageForm
    list_display = ["name", "russian", "english"]
    ordering = ["name"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Page]:
        """A page gets its row when an admin first looks for it."""
        if Page.objects.count() < len(Page.Name):
            Page.objects.bulk_create([Page(name) for name in Page.Name], ignore_conflicts=True)
        return super().get_queryset(request)

    def get_fieldsets(self, request: HttpRequest, obj: Page | None = None) -> list[Any]:
        can_restore = obj and (obj.text_ru or obj.text_en) and self.has_change_permission(request)
        fields = ["text_ru", "text_en", *(["restore"] if can_restore else [])]
        return [(None, {"fields": fields, "description": _HOW_TO_WRITE})]

    def has_add_permission(self, request: HttpRequest, obj: Page | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    @admin.display(description=_("in Russian"))
    def russian(self, page: Page) -> str:
        return _whose(page.text_ru)

    @admin.display(description=_("in English"))
    def english(self, page: Page) -> str:
        return _whose(page.text_en)


def _whose(text: str) -> str:
    return str(_("Your text") if text else _("The default text"))


@admin.register(Notice)
class NoticeAdmin(_Styled):
    form = NoticeForm
    list_display = ["__str__", "is_on", "ends_at"]


@admin.register(Activity)
class ActivityAdmin(admin.ModelAdmin):
    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("play.view_game")

    has_module_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="ownership_activity_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        days = activity.latest_days()
        context = {
            "title": _("Activity by day"),
            "days": days,
            "most": max(day.players for day in days),
            "totals": activity.totals(),
        }
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/ownership/activity.html", context)
