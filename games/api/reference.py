"""The API's own page, drawn from its OpenAPI description."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.api.root import api
from games.core.origins import origin_of
from games.core.refusals import STATUSES
from games.rules.base import Json


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    shapes = schema["components"]["schemas"]
    sections = defaultdict(list)
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            call = {"method": method.upper(), "path": path.removeprefix("/api/v1")}
            sections[operation["tags"][0]].append(call | _describe(operation, shapes))
    refusals = defaultdict(list)
    for code, status in STATUSES.items():
        refusals[status].append(code)
    context = {"sections": dict(sections), "refusals": dict(refusals), "origin": origin_of(request)}
    return render(request, "api/reference.html", context)


def _describe(operation: Json, shapes: Json) -> Json:
    answers = [
        (status, _fields(answer, shapes))
        for status, answer in operation["responses"].items()
        if int(status) < 400
    ]
    return {
        "description": operation.get("description", "").replace("`", ""),
        "query": [part["name"] for part in operation["parameters"] if part["in"] == "query"],
        "body": _fields(operation.get("requestBody", {}), shapes),
        "answers": answers,
    }


def _fields(message: Json, shapes: Json) -> list[Json]:
    """The top-level fields of a request's or an answer's JSON."""
    shape = message.get("content", {}).get("application/json", {}).get("schema", {})
    shape = shapes.get(shape.get("$ref", "").rpartition("/")[2], shape)
    return [
        {
            "name": name,
            "type": _type_of(field),
            "required": name in shape.get("required", ()),
            "description": field.get("description", "").replace("`", ""),
        }
        for name, field in shape.get("properties", {}).items()
    ]


def _type_of(field: Json) -> str:
    if "anyOf" in field:
        return " | ".join(map(_type_of, field["anyOf"]))
    if "enum" in field:
        return " | ".join(f'"{choice}"' for choice in field["enum"])
    if "items" in field:
        return f"[{_type_of(field['items'])}]"
    return field.get("type", "object")
