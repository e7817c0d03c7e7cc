"""The admin's first page: what waits for a decision, today's figures and the last backup."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.dictionary.models import RefusedWord, Report
from games.guestbook.models import Entry
from wordgames.ops import backups
from wordgames.ownership import activity
from wordgames.ownership.models import Activity

GROUPS = ["ownership", "accounts", "dictionary", "guestbook", "tournaments", "play", "records"]
"""The most used first. Any other comes after these."""
OLD_BACKUP = timedelta(days=2)


class OwnersSite(admin.AdminSite):
    index_template = "admin/ownership/index.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        places = {label: place for place, label in enumerate(GROUPS)}
        groups = super().get_app_list(request, app_label)
        return sorted(groups, key=lambda group: places.get(group["app_label"], len(places)))

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        context: dict[str, Any] = {"queues": self._queues(request)}
        if self.get_model_admin(Activity).has_view_permission(request):
            context["today"] = activity.latest_days(1)[0]
        if request.user.is_superuser:
            at = backups.last_made()
            context["backup"] = {"at": at, "is_old": at and timezone.now() - at > OLD_BACKUP}
        return super().index(request, context | (extra_context or {}))

    def _queues(self, request: HttpRequest) -> list[dict[str, Any]]:
        """Those that this admin may open, each with the filter that lists the same rows."""
        queues: list[tuple[str, Any, str]] = [
            (_("Reports of words"), Report.objects.filter(status=Report.Status.OPEN), ""),
            (_("Words that games have refused"), RefusedWord.objects.all(), ""),
            (
                _("Guest book entries with no reply"),
                Entry.objects.filter(reply="", is_hidden=False),
                "?is_hidden__exact=0&reply__isempty=1",
            ),
        ]
        found = []
        for title, rows, query in queues:
            if self.get_model_admin(rows.model).has_view_permission(request):
                page = reverse(f"admin:{rows.model._meta.label_lower.replace('.', '_')}_changelist")
                found.append({"title": title, "count": rows.count(), "url": page + query})
        return found
