"""Import, with its preview, and export."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.refusals import Refusal
from games.dictionary import actions, queries, wording
from games.dictionary.admin.base import DictionaryAdmin, announce, editor, require_editor
from games.dictionary.admin.forms import FileForm, ReadingForm
from games.dictionary.models import ListName, Upload
from games.dictionary.wordfiles import AUTOMATIC, Choices, check_size, objections, read_words

_SHOWN = 500
_TICKABLE = 100
"""Words of each reason. Django takes a form of at most 1,000 fields."""


class FilePages:
    def __init__(self, admin: DictionaryAdmin) -> None:
        self._admin = admin

    def upload(self, request: HttpRequest) -> HttpResponse:
        require_editor(request)
        form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
        if form.is_valid():
            file, list_name = form.cleaned_data["file"], form.cleaned_data["list_name"]
            try:
                check_size(file.size)
                upload = actions.keep_upload(editor(request), file.read(), list_name, form.allowed)
            except Refusal as refusal:
                form.add_error("file", refusal.message)
            else:
                return redirect("admin:dictionary_preview", upload.pk)
        title = _("Import words")
        return self._admin.page(request, "form", title=title, form=form, submit=_("Preview"))

    def preview(self, request: HttpRequest, key: int) -> HttpResponse:
        choices, upload = ReadingForm(request.GET).choices(), None
        try:
            upload = _own_upload(request, key)
            if request.method == "POST":
                return _import(request, upload, choices)
            found = read_words(bytes(upload.content), choices)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            can_retry = upload and (request.method == "POST" or choices != AUTOMATIC)
            if can_retry and Upload.objects.filter(pk=key).exists():
                return redirect(
                    request.get_full_path() if request.method == "POST" else request.path
                )
            return redirect("admin:dictionary_import")
        objected = objections(found, upload.list_name, upload.allowed)
        held = {word for words in objected.values() for word in words}
        words = [word for word in found.words if word not in held]
        plan = queries.plan(words, upload.list_name, upload.allowed)
        skipped = found.skipped_with(plan.refused)
        groups = [
            (_("Will be added") if upload.allowed else _("Will be removed"), plan.moved),
            (_("Will be spelt anew"), plan.respelled),
            (_("Will stop being nouns too"), plan.lost_nouns),
            (_("Already on the list") if upload.allowed else _("Already off the list"), plan.kept),
        ]
        return self._admin.page(
            request,
            "preview",
            title=_("Preview of the import"),
            upload=upload,
            note=found.note,
            doubts=found.doubts,
            reading=ReadingForm.showing(found, choices),
            held=[(why, len(ws), ws[:_TICKABLE]) for why, ws in objected.items()],
            held_count=len(held),
            problem="" if plan.moved or plan.kept or held else wording.nothing_to_import(),
            groups=[(name, len(ws), wording.some(ws, _SHOWN)) for name, ws in groups if ws],
            skipped=skipped[:_SHOWN],
            skipped_count=len(skipped),
        )

    def skipped(self, request: HttpRequest, key: int) -> HttpResponse:
        try:
            upload = _own_upload(request, key)
            found = read_words(bytes(upload.content), ReadingForm(request.GET).choices())
        except Refusal as refusal:
            raise Http404 from refusal
        plan = queries.plan(found.words, upload.list_name, upload.allowed)
        objected = objections(found, upload.list_name, upload.allowed)
        held = {word: str(why.label) for why, words in objected.items() for word in words}
        lines = wording.describe_skipped(found.skipped_with(plan.refused | held))
        return _download("skipped.txt", "".join(f"{line}\n" for line in lines))

    def export(self, request: HttpRequest, list_name: str) -> HttpResponse:
        if not self._admin.has_view_permission(request):
            raise PermissionDenied
        if list_name not in ListName.values:
            raise Http404
        return _download(f"{list_name}.txt", queries.export(list_name))


def _own_upload(request: HttpRequest, key: int) -> Upload:
    require_editor(request)
    if upload := Upload.objects.filter(pk=key, editor=editor(request)).first():
        return upload
    raise Refusal("not_found", _("That file has been imported already, or has waited too long."))


def _import(request: HttpRequest, upload: Upload, choices: Choices) -> HttpResponse:
    ticked = set(request.POST.getlist("ticked"))
    (plan, change), skipped = actions.import_upload(upload, choices, ticked)
    announce(request, " ".join(wording.describe(plan)), change)
    if skipped:
        text = ngettext("Skipped %(count)d line.", "Skipped %(count)d lines.", skipped)
        messages.warning(request, text % {"count": skipped})
    return redirect("admin:dictionary_word_changelist")


def _download(name: str, text: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(
        text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )
