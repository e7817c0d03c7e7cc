"""Limits on rates and counts, in this process."""

import re
from unittest.mock import patch

import pytest
from django.test import Client, RequestFactory

from games.core import limits
from tests.support.browserless import PASSWORD
from tests.support.cluster import ROOT
from tests.support.games import Caller, refused

pytestmark = pytest.mark.django_db

CLASS = 30


@pytest.fixture(autouse=True)
def _one_window():
    with patch("games.core.limits.time") as clock:
        clock.time.return_value = 1_800_000_000
        yield


def sign_in(name, password, path="/accounts/login/", **extra):
    fields = {"login": name, "username": name, "password": password}
    return Client(**extra).post(path, fields)


def test_a_classroom_behind_one_address_plays_signs_up_and_mistypes():
    for number in range(CLASS):
        pupil, name = Client(), f"Ученик{number}"
        assert pupil.post("/play", {"kind": "bulls"}).status_code == 302
        report = pupil.post("/api/v1/words/хрюмба/reports", {"verdict": "good"}, "application/json")
        assert report.status_code == 204
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert pupil.post("/accounts/signup/", fields).status_code == 302
        assert sign_in(name, "mistyped").status_code == 200
        assert sign_in(name, PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("table", "name", "path", "body"),
    [
        (limits.RATES, "guests", "/guests", ""),
        (limits.RATES, "reports", "/words/хрюмба/reports", {"verdict": "good"}),
        (limits.RATES, "games", "/games", {"kind": "bulls"}),
        (limits.RATES, "games", "/challenges", {"kind": "slovoboy"}),
        (limits.COUNTS, "games", "/games", {"kind": "bulls"}),
        (limits.COUNTS, "challenges", "/challenges", {"kind": "slovoboy"}),
    ],
)
def test_one_too_many_is_refused_unless_limits_are_off(vasya, settings, table, name, path, body):
    caller = Caller(vasya)
    with patch.dict(table, {name: 2 if table is limits.COUNTS else limits.Rate(2, 60)}):
        assert all(caller.post(path, body).status_code < 300 for _ in range(2))
        response = caller.post(path, body)
        assert refused(response) == (429, "rate_limited")
        assert int(response["Retry-After"]) > 0
        settings.RATE_LIMITS = False
        assert caller.post(path, body).status_code < 300


def test_guessing_at_a_password_locks_the_form(vasya):
    for number in range(10):
        sign_in("Вася", "wrong", REMOTE_ADDR=f"192.0.2.{number}")
    for guise in ("Вася", "ВАСЯ", "Bacя"):
        assert sign_in(guise, "correct horse").status_code != 302, guise


@pytest.mark.parametrize("varying", ["address", "name"])
def test_the_admins_form_is_limited_too(vasya, varying):
    def guess(number):
        name = f"name{number}" if varying == "name" else "Вася"
        address = f"192.0.2.{number if varying == 'address' else 1}"
        return sign_in(name, "wrong", "/admin/login/", REMOTE_ADDR=address).status_code

    allowed = limits.RATES["admin_sign_ins"].times
    assert [guess(number) for number in range(allowed + 1)] == [200] * allowed + [429]
    assert Client().get("/admin/login/").status_code == 200


def test_sign_ups_from_one_address_are_limited(settings, client):
    allowed = int(settings.ACCOUNT_RATE_LIMITS["signup"].partition("/")[0])
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/10m/ip"}
    assert allowed >= 2 * CLASS
    assert [client.post("/accounts/signup/").status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(
    ("given", "counted"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
    ],
)
def test_what_counts_as_one_address(given, counted):
    assert limits.address(RequestFactory().get("/", REMOTE_ADDR=given)) == counted


def test_the_manual_gives_the_limits_in_force():
    manual = (ROOT / "docs/operating.md").read_text()
    section = manual.partition("\n## Limits")[2].partition("\n## ")[0].replace(",", "")
    for times, seconds in limits.RATES.values():
        span = f"{seconds // 60} min" if seconds >= 60 else f"{seconds} s"
        assert f"| {times} in {span}" in section
    for most in limits.COUNTS.values():
        assert re.search(rf"\| {most}\b(?! in)", section)
