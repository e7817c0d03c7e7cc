"""Which notice a visitor sees. Every page asks, so the answer comes from the cache."""

from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from wordgames.ownership.models import Notice

COOKIE = "closed_notice"
"""The version of the notice that this browser has closed. js/site/owner_notice.js sets it."""
CACHED_SECONDS = 30
_KEY = "site-notices"


class Shown(NamedTuple):
    text: str
    language: str
    version: str


def shown_to(request: HttpRequest, language: str) -> Shown | None:
    """In the other language if the notice has no text in the visitor's."""
    notices = cache.get_or_set(_KEY, _rows, CACHED_SECONDS) or []
    now = timezone.now()
    for row in notices:
        notice = Notice(**row)
        if notice.ends_at and notice.ends_at <= now:
            continue
        if request.COOKIES.get(COOKIE) == notice.version:
            return None
        texts = {"ru": notice.text_ru, "en": notice.text_en}
        language = next((code for code in (language, *texts) if texts.get(code)), "")
        return Shown(texts[language], language, notice.version) if language else None
    return None


def forget() -> None:
    """Makes a change show at once, in every process that shares the cache."""
    transaction.on_commit(lambda: cache.delete(_KEY))


def standing() -> QuerySet[Notice]:
    """The newest first."""
    return Notice.objects.filter(is_on=True).exclude(ends_at__lte=timezone.now()).order_by("-pk")


def _rows() -> list[dict[str, object]]:
    return [dict(row) for row in standing().values("id", "text_ru", "text_en", "ends_at")]
