"""The API: its routers, and one form for every refusal."""

import logging
from typing import Any

from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser

from games.api import (
    challenges,
    clubs,
    daily,
    games,
    learning,
    lists,
    local,
    puzzles,
    tournaments,
    words,
)
from games.api.callers import PLAYER
from games.api.people import identity, leaderboards, notifications, players, social
from games.core import payloads, refusals
from games.core.refusals import Refusal

logger = logging.getLogger(__name__)


class CarefulParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return payloads.read_json(request.body)


class Api(NinjaAPI):
    _schema: OpenAPISchema | None = None

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Made once, since that takes most of a second and anybody may ask."""
        self._schema = self._schema or super().get_openapi_schema(**options)
        return self._schema


api = Api(title="wordgames", version="1", auth=PLAYER, parser=CarefulParser(), docs_url=None)
for module in (
    *(identity, games, challenges, players, leaderboards, words, social, notifications),
    *(clubs, tournaments, puzzles, learning, lists, daily, local),
):
    api.add_router("", module.router)


def refuse(refusal: Refusal) -> HttpResponse:
    return JsonResponse(
        {"error": refusal.as_json()}, status=refusal.status, headers=refusal.headers
    )


def not_found() -> Refusal:
    return Refusal("not_found", _("There is nothing at this address."))


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, error: Refusal) -> HttpResponse:
    return refuse(error)


@api.exception_handler(Http404)
def _missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return refuse(not_found())


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja wraps whatever the parser raises.
    cause = error.__cause__
    return refuse(cause if isinstance(cause, Refusal) else Refusal("bad_request", str(error)))


@api.exception_handler(ValidationError)
def _wrong_shape(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    path = [part for part in first["loc"] if part not in ("body", "query", "path")]
    return refuse(payloads.wrong_shape(path, first))


@api.exception_handler(DatabaseError)
def _unavailable(request: HttpRequest, error: DatabaseError) -> HttpResponse:
    logger.error("The database failed a request", exc_info=error)
    return refuse(refusals.unavailable())
