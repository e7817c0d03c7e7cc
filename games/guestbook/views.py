from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.core.forms import cleaned
from games.core.refusals import Refusal
from games.guestbook import actions, queries
from games.guestbook.forms import EntryForm, PageForm


@require_http_methods(["GET", "HEAD", "POST"])
def guestbook(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, EntryForm())
    form = EntryForm(request.POST)
    if not isinstance(request.user, User):
        return _page(request, form, 403)  # The session may have ended while they wrote.
    if not form.is_valid():
        return _page(request, form)
    try:
        actions.write(request.user, form.cleaned_data["text"])
    except Refusal as refusal:
        # On the same page, so that the text isn't lost.
        form.add_error(None, refusal.message)
        response = _page(request, form, refusal.status)
        response["Retry-After"] = str(refusal.retry_after)
        return response
    messages.success(request, _("Thank you! Your entry is in the book."))
    return redirect(reverse("guestbook") + "#written")


def _page(request: HttpRequest, form: EntryForm, status: int = 200) -> HttpResponse:
    before = cleaned(PageForm(request.GET))["before"]
    entries, older = queries.page(before)
    context = {
        "form": form,
        "entries": entries,
        "before": before,
        "older": older,
        "page_title": _("Guest book"),
    }
    return render(request, "guestbook/book.html", context, status=status)
