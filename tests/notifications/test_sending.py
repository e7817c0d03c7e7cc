"""Push and mail, to real servers on loopback."""

import re
import time as real_time
from email.utils import formatdate

import pytest
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.core import signing
from django.test import Client

from accounts.visitors import GUEST_KEY, create_guest
from games.account_management.actions import players
from games.notifications.models import Push, Subscription
from games.notifications.sending import push
from games.play import actions
from games.play.models import game_topic
from tests.support.games import KOT, Caller, known, refused, seen_at
from tests.support.outbound import HANG, Browser, MailServer, PushService

pytestmark = pytest.mark.django_db


@pytest.fixture
def authority(authority, monkeypatch):
    for name, value in authority.env.items():
        monkeypatch.setenv(name, value)
    return authority


@pytest.fixture
def service(authority, settings):
    with PushService(authority) as running:
        settings.PUSH_HOSTS = [running.host]
        yield running


@pytest.fixture
def phone(service, vasya, time):
    browser = service.browser()
    assert Caller(vasya).put("/push/subscriptions", browser.subscription).status_code == 204
    return browser


def subscribe(client, browser):
    answer = client.put("/api/v1/push/subscriptions", browser.subscription, "application/json")
    assert answer.status_code == 204


def test_a_push_is_signed_encrypted_and_sent_once(phone, slow, time, settings):
    settings.SITE_NAME = "Слова"
    game = slow()
    for _ in range(3):
        time(100)
    [said] = phone.pushes
    assert (said["text"], said["url"]) == ("Your turn against Петя.", f"/games/{game}")
    assert said["title"] == "Слова"
    assert (said["turns"], phone.signed_by) == (1, Caller().get("/push/key").json()["key"])


@pytest.mark.parametrize("failure", [406, 429, 500, 503, HANG])
def test_a_service_that_fails_or_hangs_gets_it_later(phone, slow, time, monkeypatch, failure):
    phone.answer = failure
    slow()
    with monkeypatch.context() as impatient:
        if failure == HANG:
            impatient.setattr(push, "TIMEOUT_SECONDS", 0.2)
        time()
    phone.answer = 201
    time()
    assert phone.pushes == []
    for _ in range(3):
        time(60)
    assert len(phone.pushes) == 1


@pytest.mark.parametrize(("answer", "is_kept"), [(404, False), (410, False), (307, True)])
def test_a_dead_subscription_is_dropped_and_no_redirect_is_followed(
    phone, slow, time, answer, is_kept
):
    phone.answer = answer
    slow()
    for _ in range(2):
        time(600)
    assert (phone.calls, Subscription.objects.exists()) == (1, is_kept)


@pytest.mark.parametrize("asked", ["1800", "a date"])
def test_a_browser_gets_nothing_until_the_time_that_its_service_asks(phone, slow, time, asked):
    if asked == "a date":
        asked = formatdate(real_time.time() + 1800, usegmt=True)
    phone.answer, phone.headers = 429, {"Retry-After": asked}
    slow()
    time()
    phone.answer = 201
    slow()
    time(1500)
    assert phone.calls == 1
    time(301)
    assert len(phone.pushes) == 2


def test_a_retry_after_that_makes_no_sense_is_passed_over(phone, slow, time):
    phone.answer, phone.headers = 503, {"Retry-After": "soon"}
    slow()
    time()
    phone.answer = 201
    time(6)
    assert len(phone.pushes) == 1


def test_a_refusal_is_logged_with_its_reason_and_not_the_address(phone, slow, time, caplog):
    endpoint = phone.subscription["endpoint"]
    phone.answer, phone.reason = 403, f"VapidPkHashMismatch at {endpoint}"
    slow()
    time()
    assert re.search("127.0.0.1 refused a push with status 403: .*VapidPkHashMismatch", caplog.text)
    assert endpoint[-20:] not in caplog.text


@pytest.mark.parametrize(
    ("given", "contact"),
    [
        ({"SITE_URL": "https://words.example.org:8443"}, "https://words.example.org"),
        ({"SITE_URL": "https://localhost", "CONTACT": "me@example.org"}, "mailto:me@example.org"),
        (
            {"SITE_URL": "https://192.168.1.20", "DEFAULT_FROM_EMAIL": "Игры <site@example.org>"},
            "mailto:site@example.org",
        ),
        ({"SITE_URL": "https://laptop.local"}, "mailto:wordgames@example.com"),
    ],
)
def test_one_token_with_a_public_contact_serves_many_pushes(
    service, phone, slow, time, settings, given, contact
):
    for name, value in given.items():
        setattr(settings, name, value)
    for _ in range(2):
        slow()
        time(10)
    assert (len(phone.pushes), list(service.tokens)) == (2, [contact])


def test_a_push_that_a_dead_worker_had_claimed_goes_when_its_lease_ends(phone, slow, time):
    slow()
    assert push._claim(Push.objects.get())
    time(30)
    assert phone.pushes == []
    time(30)
    assert len(phone.pushes) == 1


def test_nothing_goes_at_night_by_the_players_own_clock(phone, vasya, slow, time):
    Caller(vasya).put("/notifications/settings", {"time_zone": "America/New_York"})  # 04:00
    slow(3)
    time(4 * 3600 - 1)
    assert phone.pushes == []
    time(2)
    assert len(phone.pushes) == 1
    Caller(vasya).put("/notifications/settings", {"quiet_hours": False})
    time(15 * 3600)
    slow(3)
    time()
    assert len(phone.pushes) == 2


def test_nothing_goes_that_is_answered_switched_off_or_in_view(phone, vasya, slow, time):
    actions.move(slow(), vasya, 0, KOT)
    seen_at(game_topic(slow()), vasya)
    time()
    Caller(vasya).put("/notifications/settings", {"push": ["challenge"]})
    slow()
    time(60)
    assert (phone.calls, Push.objects.count()) == (0, 0)


@pytest.mark.parametrize("ending", ["sign out", "ban", "delete", "password"])
def test_a_device_gets_no_more_once_its_player_has_gone(service, client, vasya, petya, ending):
    client.force_login(vasya)
    subscribe(client, service.browser())
    if ending == "sign out":
        client.post("/accounts/logout/")
    elif ending == "password":
        other, new = Client(), "a new long password"
        other.force_login(vasya)
        change = {"oldpassword": "correct horse", "password1": new, "password2": new}
        other.post("/accounts/password/change/", change)
    else:
        getattr(players, ending)(vasya)
    assert not Subscription.objects.exists()


def test_a_guests_device_follows_them_into_an_account_and_out_again(service, client, vasya):
    guest, other = create_guest(""), Client()
    for each in (client, other):
        session = each.session
        session[GUEST_KEY] = guest.pk
        session.save()
        subscribe(each, service.browser())
    client.post("/accounts/login/", {"login": "Вася", "password": "correct horse"})
    assert [each.user for each in Subscription.objects.all()] == [vasya]
    client.post("/accounts/logout/")
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", 204),
        ("https://jmt17.google.com/fcm/send/a:b", 204),
        ("https://script.google.com/a", 400),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", 204),
        ("https://web.push.apple.com/a", 204),
        ("http://fcm.googleapis.com/a", 400),
        ("https://fcm.googleapis.com:8443/a", 400),
        ("https://fcm.googleapis.com.example.org/a", 400),
        ("https://fcm.googleapis.com@example.org/a", 400),
        ("https://example.org\\.push.apple.com/a", 400),
        ("https://notpush.apple.com/a", 400),
        ("https://127.0.0.1/a", 400),
        ("https://fcm.googleapis.com/" + "a" * 1000, 400),
    ],
)
def test_only_a_known_push_services_address_is_taken(vasya, endpoint, status):
    subscription = Browser(endpoint).subscription
    assert Caller(vasya).put("/push/subscriptions", subscription).status_code == status


def test_keys_must_be_a_browsers_and_a_player_keeps_ten(service, vasya):
    me, broken = Caller(vasya), service.browser().subscription
    broken["keys"]["p256dh"] = "A" * 87
    assert refused(me.put("/push/subscriptions", broken)) == (400, "bad_request")
    for _ in range(11):
        me.put("/push/subscriptions", service.browser().subscription)
    assert vasya.subscriptions.count() == 10


@pytest.fixture
def mailbox(authority, settings, vasya, time):
    with MailServer(authority) as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = server.USER, server.PASSWORD
        settings.EMAIL_USE_TLS, settings.SITE_URL = True, "https://words.example"
        EmailAddress.objects.create(user=vasya, email="vasya@example.org", verified=True)
        Caller(vasya).put("/notifications/settings", {"mail": ["your_turn"]})
        yield server


def test_twenty_turns_in_an_hour_make_one_message_however_often_the_task_runs(mailbox, slow, time):
    games = []
    for _ in range(20):
        games.append(slow(3))
        time(170)
        time()
    assert len(mailbox.messages) == 1
    time(600)
    first, second = mailbox.messages
    assert (first["To"], first["Subject"]) == ("vasya@example.org", "Your turn against Петя.")
    assert re.findall(r"https://words.example/games/(\w+)", second.get_content()) == games[1:]


def test_mail_that_fails_goes_later_once(mailbox, slow, time):
    mailbox.answer = "451 Try later"
    slow()
    for _ in range(2):
        time(10)
    mailbox.answer = "250 OK"
    for _ in range(3):
        time(3000)
    assert (mailbox.calls, len(mailbox.messages)) == (3, 1)


@pytest.mark.parametrize("stage", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("code", "tries"), [(550, 1), (451, 3)])
def test_only_a_passing_refusal_is_tried_again(mailbox, slow, time, caplog, stage, code, tries):
    asked = []

    async def refuse(server, session, envelope, *details):
        asked.append(stage)
        return f"{code} <vasya@example.org> is unwelcome"

    setattr(mailbox, f"handle_{stage}", refuse)
    slow()
    for _ in range(3):
        time(4000)
    assert len(asked) == tries
    said = [each.message for each in caplog.records if each.name.endswith("sending.mail")]
    assert said[0].endswith(f"{code} '*** is unwelcome'")


def test_a_refused_sign_in_to_the_mail_server_ends_the_tries(mailbox, slow, time, caplog):
    mailbox.controller.SMTP_kwargs["authenticator"] = lambda *given: AuthResult(
        success=False, handled=False
    )
    slow()
    for _ in range(3):
        time(4000)
    assert caplog.text.count("for good: 535") == 1


def test_an_address_that_cant_be_written_ends_the_tries(mailbox, slow, time, caplog):
    EmailAddress.objects.update(email="vasya@example.org\u200e")
    slow()
    for _ in range(3):
        time(4000)
    assert caplog.text.count("Gave up a message") == 1


def test_mail_needs_a_wish_and_a_confirmed_address(mailbox, vasya, petya, slow, time):
    EmailAddress.objects.create(user=petya, email="petya@example.org", verified=True)
    EmailAddress.objects.filter(user=vasya).update(verified=False)
    slow()
    known("slovoboy", petya, vasya, turn_seconds=0)
    time(60)
    assert mailbox.calls == 0


def test_a_link_to_unsubscribe_outlasts_the_secret_key(mailbox, vasya, slow, time, settings):
    slow()
    time()
    link = mailbox.messages[0]["List-Unsubscribe"].strip(" <>")
    released = f"{link.rpartition('/')[0]}/{signing.Signer(salt='unsubscribe').sign(vasya.pk)}"
    assert released != link
    assert Client().get(released).status_code == 200
    settings.SECRET_KEY = "another"
    assert Client().post(link).status_code == 200
    assert Caller(vasya).get("/notifications/settings").json()["mail"] == []


def test_one_click_unsubscribes_and_opening_the_link_does_not(mailbox, vasya, slow, time):
    slow()
    time()
    [message], scanner = mailbox.messages, Client(enforce_csrf_checks=True)
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = message["List-Unsubscribe"].strip(" <>").removeprefix("https://words.example")
    assert link in message.get_content()
    assert scanner.get(link).status_code == 200
    assert scanner.post(link[:-1]).status_code == 404
    assert Caller(vasya).get("/notifications/settings").json()["mail"] == ["your_turn"]
    assert scanner.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    slow()
    time(2 * 3600)
    assert len(mailbox.messages) == 1
