"""Schemathesis sends what our own OpenAPI allows and forbids, and checks the answers against it."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from accounts import tokens
from games.lobby import actions as lobby
from games.play.terms import read_terms
from tests.support.games import known, play_out

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 20


@pytest.fixture
def schema(db, settings):
    settings.RATE_LIMITS = False
    # As Django's own test client does: these would close the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize("mode", GenerationMode)
def test_every_operation_answers_as_described(schema, mode, vasya, petya):
    headers = {"Authorization": f"Bearer {tokens.issue(vasya)}", "Accept-Encoding": "identity"}
    games = [known(kind, vasya, petya) for kind in ("slovoboy", "bulls-duel")]
    real = {
        "game_id": [*games, known("bulls", vasya), play_out(vasya, petya).game.id],
        "challenge_id": [lobby.challenge(u, read_terms(u, "slovoboy")).id for u in (vasya, petya)],
        "name": [vasya.name, petya.name],
        "board": ["slovoboy", "streaks"],
    }
    statuses = set()

    def try_out(operation):
        @settings(max_examples=EXAMPLES)
        @given(operation.as_strategy(generation_mode=mode), st.data())
        def one_call(case, data):
            # A random id is never found, and would leave the rest of the route untried.
            for name, value in (case.path_parameters or {}).items():
                case.path_parameters[name] = data.draw(
                    st.sampled_from([*real.get(name, []), value])
                )
            statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

        one_call()

    for result in schema.get_all_operations():
        operation = result.ok()
        if mode.is_positive or operation.body or operation.query:
            try_out(operation)
    assert statuses >= ({200, 201, 404, 409} if mode.is_positive else {400})
