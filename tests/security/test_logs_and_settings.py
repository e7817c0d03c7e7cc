import logging

import pytest
from django.core.exceptions import ImproperlyConfigured

from wordgames import environment
from wordgames.ops import logs


@pytest.mark.parametrize(
    "line",
    [
        "Not Found: /accounts/password/reset/key/1-hidden/",
        "GET /accounts/confirm-email/MQ:hidden/ 200",
        "GET /accounts/login/?next=%2Fchallenges%2Fhidden",
        "Authorization: Bearer wg_hidden0123456789abcdefghij",
        "Cannot connect to redis://:hidden@redis/0",
        "postgres://wordgames:hidden@postgres/wordgames",
        "KeyError({'secret': 'hidden'})",
        'DETAIL:  Failing row contains (k3Xq, bulls, [{"word": "hidden"}]).',
    ],
)
def test_a_secret_is_masked_in_messages_and_tracebacks(line):
    error = (ValueError, ValueError(line), None)
    record = logging.LogRecord("games", logging.ERROR, "", 0, "Saw %s", (line,), error)
    written = logs.DiscreetFormatter().format(record)
    assert "hidden" not in written
    assert written.count("***") == 2


@pytest.mark.parametrize(
    ("value", "read"),
    [
        ("maybe", lambda: environment.switch("NAME", default=True)),
        ("-1", lambda: environment.count("NAME", 1)),
        ("loud", lambda: environment.choice("NAME", "info")),
        ("10.0.0.0/8, proxy", lambda: environment.networks("NAME")),
        ("Moscow", lambda: environment.time_zone("NAME", "UTC")),
        ("localhost:6379", lambda: environment.url("NAME", "redis")),
        ("redis://:hid/den@host", lambda: environment.url("NAME", "redis")),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, value, read):
    monkeypatch.setenv("NAME", value)
    with pytest.raises(ImproperlyConfigured, match=r"^NAME") as caught:
        read()
    assert "hid" not in str(caught.value)


def test_a_mail_server_is_set_by_one_url(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://games%40example.org:p%2Fw@mail.example.org:587")
    wanted = {
        "EMAIL_HOST": "mail.example.org",
        "EMAIL_PORT": 587,
        "EMAIL_HOST_USER": "games@example.org",
        "EMAIL_HOST_PASSWORD": "p/w",
        "EMAIL_USE_TLS": True,
    }
    assert wanted.items() <= environment.mail().items()
