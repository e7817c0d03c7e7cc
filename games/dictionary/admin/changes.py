"""Who changed what and when, and the way back."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.core.refusals import Refusal
from games.dictionary import actions, wording
from games.dictionary.admin.base import (
    DictionaryAdmin,
    announce,
    editor,
    require_editor,
    row_buttons,
    searched_words,
    word_link,
)
from games.dictionary.models import Change, Edit

_IN_A_ROW = 3
_ON_A_PAGE = 200


class ChangeAdmin(DictionaryAdmin):
    list_display = ["link", "what", "who", "made_at", "origin", "buttons"]
    list_filter = ["origin", "made_at"]
    search_fields = ["edits__word"]
    search_help_text = _("A whole word, or an editor's name.")
    ordering = ["-pk"]
    actions = ["undo"]

    @admin.display(description=_("number"), ordering="pk")
    def link(self, change: Change) -> str:
        return format_html('<a href="{}">{}</a>', _url(change), change)

    @admin.display(description=_("what was decided"))
    def what(self, change: Change) -> str:
        edits = change.edits.order_by("pk")[:_IN_A_ROW]
        lines = format_html_join(
            "",
            "<div>{} — {} ({})</div>",
            (
                (word_link(e.word, e.spelling), e.get_after_display(), e.get_list_name_display())
                for e in edits
            ),
        )
        if change.size <= _IN_A_ROW:
            return lines
        more = gettext("%(count)d in all") % {"count": change.size}
        return format_html('{}<a href="{}">{}</a>', lines, _url(change), more)

    @admin.display(description=_("who"), ordering="editor_name")
    def who(self, change: Change) -> str:
        return change.author

    @admin.display(description="")
    def buttons(self, change: Change) -> str:
        if hasattr(change, "undone_by"):
            return gettext("Undone")
        return row_buttons(change, undo=gettext("Undo"))

    @admin.action(permissions=["change"], description=_("Undo the selected changes"))
    def undo(self, request: HttpRequest, changes: QuerySet[Change]) -> None:
        _undo(request, changes.order_by("-pk"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Change]:
        return super().get_queryset(request).select_related("undone_by")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Change], search_term: str
    ) -> tuple[QuerySet[Change], bool]:
        if not (words := searched_words(search_term)):
            return queryset, False
        on_word = Q(pk__in=Edit.objects.filter(word__in=words).values("change"))
        return queryset.filter(
            on_word | Q(editor__in=User.objects.named(search_term.strip()))
        ), False

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        change = self.get_object(request, object_id)
        if change is None:
            raise Http404
        if request.method == "POST":
            require_editor(request)
            _undo(request, [change])
            return redirect(_url(change))
        edits = Paginator(change.edits.order_by("pk"), _ON_A_PAGE).get_page(request.GET.get("p"))
        title = gettext("Change %(number)s") % {"number": change}
        return self.page(request, "change", title=title, change=change, edits=edits)


def _url(change: Change) -> str:
    return reverse("admin:dictionary_change_change", args=[change.pk])


def _undo(request: HttpRequest, changes: Iterable[Change]) -> None:
    for change in changes:
        try:
            undoing, overtaken = actions.undo(editor(request), change)
        except Refusal as refusal:
            messages.error(request, f"{change}: {refusal.message}")
            continue
        announce(request, gettext("Change %(number)s is undone.") % {"number": change}, undoing)
        if overtaken:
            text = gettext("Left as they are, because of later decisions: %(words)s")
            messages.warning(request, text % {"words": wording.some(overtaken)})
