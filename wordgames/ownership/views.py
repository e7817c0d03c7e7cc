from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from wordgames.ownership import texts
from wordgames.ownership.models import Page


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    active = translation.get_language() or settings.LANGUAGE_CODE
    language = translation.get_supported_language_variant(active)
    context = {"page_title": Page.Name(name).label, "text": texts.html_of(name, language)}
    return render(request, "ownership/page.html", context)
