from functools import lru_cache
from hashlib import sha256

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from ninja import Router

from games.api.callers import ANYBODY
from games.api.schemas import answers
from games.core import limits
from games.dictionary import lexicon
from games.rules.words import WordLists

router = Router(tags=["words"])

_AS_TEXT = {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}


@router.get(
    "/lists/{list_name}",
    response=answers({200: None, 304: None}),
    auth=ANYBODY,
    openapi_extra={"responses": _AS_TEXT},
)
def read_list(request: HttpRequest, list_name: str) -> HttpResponse:
    """`nouns`, `guesses` or `common`, as in force: a word a line, the commonest first.

    Send the `ETag` back as `If-None-Match` to get 304 if nothing has changed.
    """
    if list_name not in ("nouns", "guesses", "common"):
        raise Http404
    text, tag = _written(lexicon.current().lists, list_name)
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    response = HttpResponse(text, "text/plain; charset=utf-8", headers=headers)
    if (unchanged := get_conditional_response(request, tag, response=response)) is not response:
        return unchanged or response
    limits.check_rate("lists", limits.address(request))
    return response


@lru_cache(maxsize=3)
def _written(lists: WordLists, name: str) -> tuple[bytes, str]:
    text = "".join(f"{word}\n" for word in getattr(lists, name)).encode()
    return text, f'"{sha256(text).hexdigest()[:32]}"'
