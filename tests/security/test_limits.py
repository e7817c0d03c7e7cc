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


def test_guessing_at_a_password_locks_that_name_in_every_guise_and_no_other(vasya, petya):
    def why_not(name, password, **extra):
        answer = sign_in(name, password, **extra)
        assert answer.status_code == 200
        assert answer.wsgi_request.user.is_anonymous
        return [error.code for error in answer.context["form"].non_field_errors().as_data()]

    guises = ("Вася", "ВАСЯ", "Bacя")
    assert [sign_in(guise, "correct horse").status_code for guise in guises] == [302] * 3
    for number in range(10):
        said = why_not("Вася", "wrong", REMOTE_ADDR=f"192.0.2.{number}")
        assert said == ["username_password_mismatch"]
    for guise in guises:
        assert why_not(guise, "correct horse") == ["too_many_login_attempts"], guise
    assert sign_in("Петя", "correct horse").status_code == 302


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


def test_the_manual_gives_the_limits_in_force(settings):
    def spelt(times, seconds):
        size, unit = next(
            each for each in ((3600, "h"), (60, "min"), (1, "s")) if seconds >= each[0]
        )
        return f"{times} in {seconds // size} {unit}"

    manual = (ROOT / "docs/limits.md").read_text().replace(",", "")
    of_accounts = [
        (times, 60 * int(minutes or 1))
        for rates in settings.ACCOUNT_RATE_LIMITS.values()
        for times, minutes in re.findall(r"(\d+)/(\d*)m/", rates)
    ]
    in_force = {spelt(*rate) for rate in (*limits.RATES.values(), *of_accounts)}
    assert set(re.findall(r"\d+ in \d+ \w+", manual)) == in_force
    counts = re.findall(r"\| (\d+) \|$", manual, re.MULTILINE)
    assert sorted(map(int, counts)) == sorted(limits.COUNTS.values())
