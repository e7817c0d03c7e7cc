"""Reads the JSON that a caller sends, whatever it turns out to be."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils.translation import gettext as _
from pydantic_core import ValidationError

from games.core.refusals import Refusal

if TYPE_CHECKING:
    from pydantic import BaseModel  # Slow to load, and a worker has no use for it.

LARGEST_JSON = 16 * 1024
DEEPEST_JSON = 8

Model = TypeVar("Model", bound="BaseModel")


def too_large(limit: int) -> Refusal:
    return Refusal(
        "too_large", _("That is too large: the limit is %(kb)d kB.") % {"kb": limit // 1024}
    )


def read_json(raw: str | bytes) -> dict[str, Any]:
    if len(raw.encode() if isinstance(raw, str) else raw) > LARGEST_JSON:
        raise too_large(LARGEST_JSON)
    try:
        value = json.loads(raw)
        too_deep = _nests_beyond(value, DEEPEST_JSON)
    except RecursionError:
        too_deep = True
    except ValueError:
        raise Refusal("bad_request", _("That isn't valid JSON.")) from None
    if too_deep:
        message = _("JSON may be nested %(levels)d levels deep at most.")
        raise Refusal("bad_request", message % {"levels": DEEPEST_JSON})
    if not isinstance(value, dict):
        raise Refusal("bad_request", _("Send a JSON object."))
    return value


def read_as(model: type[Model], value: object) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise wrong_shape(first["loc"], first) from None


def wrong_shape(path: Sequence[object], error: Mapping[str, Any]) -> Refusal:
    """Words for one of pydantic's errors."""
    field = ".".join(map(str, path))[:60].encode(errors="replace").decode() or "body"
    messages = {
        "missing": _("“%(field)s” is missing."),
        "extra_forbidden": _("There is no such field as “%(field)s”."),
    }
    message = messages.get(error["type"], _("“%(field)s” is wrong: %(problem)s."))
    return Refusal("bad_request", message % {"field": field, "problem": error["msg"]})


def _nests_beyond(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_beyond(part, levels - 1) for part in parts)
