"""What players have reported, and what they keep trying."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localtime
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.dictionary import actions, lexicon
from games.dictionary.admin import facts
from games.dictionary.admin.base import (
    DictionaryAdmin,
    announce_decided,
    editor,
    row_buttons,
    word_link,
    word_url,
)
from games.dictionary.admin.filters import PlayedListFilter, StatusFilter
from games.dictionary.models import ListName, RefusedWord, Report
from games.dictionary.reasons import why_not_guess, why_not_noun

_MOST_NAMED = 10


class _QueueAdmin(DictionaryAdmin):
    @admin.display(description=_("word"), ordering="word")
    def link(self, row: Report | RefusedWord) -> str:
        return word_link(row.word, str(row))

    @admin.display(description=_("what is known"))
    def known(self, row: Report | RefusedWord) -> str:
        why_not = why_not_noun if row.list_name == ListName.NOUNS else why_not_guess
        return format_html(
            '{}<div class="quiet">pymorphy3: {} · <a href="{}" target="_blank">{}</a></div>',
            why_not(lexicon.current(), row.word) or gettext("Games accept it."),
            facts.likeliest_reading(row.word),
            facts.wiktionary_url(str(row)),
            gettext("Wiktionary"),
        )

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None or not self.has_view_permission(request):
            raise Http404
        return redirect(word_url(row.word))


class ReportAdmin(_QueueAdmin):
    about = _("Accepting a report allows or bans its word at once, in running games too.")
    list_display = ["link", "wish", "count", "known", "state", "buttons"]
    list_filter = [StatusFilter, "verdict", PlayedListFilter]
    ordering = ["-count", "-reported_at"]
    actions = ["accept", "unmake", "reject"]

    @admin.display(description=_("players say"), ordering="verdict")
    def wish(self, report: Report) -> str:
        return format_html(
            '<span class="verdict-{}">{}</span><div class="quiet">{}</div>',
            report.verdict,
            report.get_verdict_display(),
            report.get_list_name_display(),
        )

    @admin.display(description=_("status"), ordering="reported_at")
    def state(self, report: Report) -> str:
        waiting = report.status == Report.Status.OPEN
        when = report.reported_at if waiting else report.closed_at
        return format_html(
            '{}<div class="quiet">{} {}</div>',
            report.get_status_display(),
            date_format(localtime(when), "SHORT_DATETIME_FORMAT"),
            "" if waiting else report.closed_by,
        )

    @admin.display(description=_("decision"))
    def buttons(self, report: Report) -> str:
        labels = {}
        if report.status != Report.Status.ACCEPTED:
            labels["accept"] = pgettext("a report", "Accept")
        if report.status == Report.Status.OPEN:
            if lexicon.current().standing(report.word).secrets:
                labels["unmake"] = gettext("Unmake secret")
            labels["reject"] = pgettext("a report", "Reject")
        return row_buttons(report, **labels)

    @admin.action(permissions=["change"], description=_("Accept the selected reports"))
    def accept(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports.filter(status=Report.Status.REJECTED)[:_MOST_NAMED]:
            text = gettext("%(name)s had rejected the report of “%(word)s”. You overruled that.")
            messages.warning(request, text % {"name": report.closed_by, "word": report})
        decisions = actions.accept_reports(editor(request), reports)
        for decided in decisions:
            announce_decided(request, decided)
        if not decisions:
            messages.info(request, _("Somebody has accepted that already."))

    @admin.action(permissions=["change"], description=_("Keep the words, but not as secrets"))
    def unmake(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        are_all_closed = _tell_of_closed(request, reports)
        decided = actions.unmake_reported_secrets(editor(request), reports)
        announce_decided(request, decided)
        if not decided.change and not are_all_closed:
            messages.info(request, _("None of those words is a secret."))

    @admin.action(permissions=["change"], description=_("Reject the selected reports"))
    def reject(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        if _tell_of_closed(request, reports):
            return
        count = actions.reject_reports(editor(request), reports)
        text = ngettext("Rejected %(count)d report.", "Rejected %(count)d reports.", count)
        messages.success(request, text % {"count": count})


def _tell_of_closed(request: HttpRequest, reports: QuerySet[Report]) -> bool:
    """Names those that another editor has answered meanwhile. Returns whether that is all."""
    for report in reports.exclude(status=Report.Status.OPEN)[:_MOST_NAMED]:
        if report.status == Report.Status.ACCEPTED:
            text = gettext("The report of “%(word)s” has already been accepted (%(name)s).")
        else:
            text = gettext("The report of “%(word)s” has already been rejected (%(name)s).")
        name = report.closed_by or gettext("command line")
        messages.warning(request, text % {"name": name, "word": report})
    return not reports.filter(status=Report.Status.OPEN).exists()


class RefusedWordAdmin(_QueueAdmin):
    about = _("What players have tried and games have refused, the most tried first.")
    list_display = ["link", "list_name", "count", "known", "buttons"]
    list_filter = [PlayedListFilter]
    ordering = ["-count", "-refused_at"]
    actions = ["allow", "dismiss"]

    @admin.display(description=_("decision"))
    def buttons(self, tally: RefusedWord) -> str:
        return row_buttons(
            tally, allow=pgettext("a word", "Allow"), dismiss=pgettext("a tally", "Dismiss")
        )

    @admin.action(permissions=["change"], description=_("Allow the selected words"))
    def allow(self, request: HttpRequest, tallies: QuerySet[RefusedWord]) -> None:
        decisions = actions.allow_refusals(editor(request), tallies)
        for decided in decisions:
            announce_decided(request, decided)
        if not decisions:
            messages.info(request, _("Somebody has allowed or dismissed that already."))

    @admin.action(permissions=["change"], description=_("Dismiss the selected words"))
    def dismiss(self, request: HttpRequest, tallies: QuerySet[RefusedWord]) -> None:
        count = actions.dismiss_refusals(tallies)
        text = ngettext("Dismissed %(count)d word.", "Dismissed %(count)d words.", count)
        messages.success(request, text % {"count": count})
