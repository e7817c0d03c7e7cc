"""Addresses and passwords: who may change them, and what the site says of its mail."""

import re
from email import message_from_bytes

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client

from accounts import tokens
from accounts.models import User
from tests.accounts.test_accounts import PASSWORD, me, sign_up
from tests.support.programs import free_port

pytestmark = pytest.mark.django_db
ADDRESS, EMAIL, RESET = "vasya@example.org", "/accounts/email/", "/accounts/password/reset/"
NEW = {"password1": "another horse", "password2": "another horse"}


class MailServer:
    """On loopback, and down until it is started."""

    def __init__(self):
        self.recipients = []
        self.controller = Controller(
            self, "127.0.0.1", free_port(), server_hostname="localhost", ready_timeout=60
        )

    async def handle_DATA(self, server, session, envelope):
        self.recipients.append(message_from_bytes(envelope.content)["To"])
        return "250 OK"


@pytest.fixture
def mail_server(settings):
    server = MailServer()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.controller.port
    yield server
    server.controller.stop(no_assert=True)


def link_in(message):
    return re.search(r"http://testserver(\S+)", message.body)[1]


def with_password(client, response):
    assert response["Location"].startswith("/accounts/reauthenticate/")
    return client.post(response["Location"], {"password": PASSWORD}, follow=True)


def test_a_sign_up_goes_on_without_mail_and_says_so(client, mail_server):
    page = client.get(sign_up(client, "Вася", ADDRESS)["Location"]).text
    assert me(client) == "Вася"
    assert "send the message. Try again later" in page
    assert "We have sent" not in page
    assert "our message" not in client.get(EMAIL).text

    mail_server.controller.start()
    page = client.post(EMAIL, {"email": ADDRESS, "action_send": ""}, follow=True).text
    assert "We have sent a link" in page
    assert mail_server.recipients == [ADDRESS]


def test_a_reset_says_whether_mail_went_but_not_who_has_an_account(vasya, mail_server):
    EmailAddress.objects.create(user=vasya, email=ADDRESS, verified=True)

    def answer():
        pages = (
            Client().post(RESET, {"email": address}, follow=True).text
            for address in (ADDRESS, "nobody@example.org")
        )
        [same] = {re.search(r"<main.*</main>", page, re.S)[0] for page in pages}
        return same

    assert "No message was sent" in answer()
    mail_server.controller.start()
    assert "We have sent" in answer()
    assert len(mail_server.recipients) == 2


@pytest.mark.parametrize("backend", ["console", "dummy"])
def test_a_site_without_mail_says_so(client, settings, backend):
    settings.EMAIL_BACKEND = f"django.core.mail.backends.{backend}.EmailBackend"
    page = client.post(RESET, {"email": ADDRESS}, follow=True).text
    assert "This site sends no mail" in page
    assert "We have sent" not in page


def test_an_open_session_isnt_enough_to_add_an_address(client, vasya):
    client.force_login(vasya)
    asked = client.post(EMAIL, {"email": ADDRESS, "action_add": ""})
    client.post(asked["Location"], {"password": "a wrong guess"})
    assert not EmailAddress.objects.exists()
    with_password(client, asked)
    assert f"{ADDRESS} · not confirmed" in client.get("/settings").text


def test_a_confirmed_address_can_be_removed_with_the_password(client, vasya):
    User.objects.update(email=ADDRESS)
    EmailAddress.objects.create(user=vasya, email=ADDRESS, verified=True, primary=True)
    client.force_login(vasya)
    assert "action_remove" in client.get(EMAIL).text
    with_password(client, client.post(EMAIL, {"email": ADDRESS, "action_remove": ""}))
    assert (EmailAddress.objects.count(), User.objects.get().email) == (0, "")


def test_an_address_is_taken_only_once_it_is_confirmed(client, petya, mailoutbox):
    User.objects.update(email=ADDRESS)
    EmailAddress.objects.create(user=petya, email=ADDRESS, primary=True)
    sign_up(client, "Вася", ADDRESS)
    client.post(link_in(mailoutbox[-1]))
    assert EmailAddress.objects.get(verified=True).user.name == "Вася"
    assert "already registered" in sign_up(Client(), "Коля", ADDRESS).text
    Client().post(RESET, {"email": ADDRESS})
    assert ["Вася" in message.body for message in mailoutbox] == [True, True]


@pytest.mark.parametrize("revoke", [False, True])
def test_a_password_change_offers_to_revoke_tokens(client, vasya, revoke):
    page = "/accounts/password/change/"
    client.force_login(vasya)
    assert "revoke_tokens" not in client.get(page).text
    token = tokens.issue(vasya)
    assert "revoke_tokens" in client.get(page).text
    client.post(page, {"oldpassword": PASSWORD, **NEW, "revoke_tokens": revoke})
    assert User.objects.get().check_password("another horse")
    assert tokens.owner(token) == (None if revoke else vasya)


def test_a_reset_lifts_the_lock_on_the_name_and_can_revoke_tokens(client, vasya, mailoutbox):
    EmailAddress.objects.create(user=vasya, email=ADDRESS, verified=True)
    token = tokens.issue(vasya)
    for _ in range(11):
        page = client.post("/accounts/login/", {"login": "вася", "password": "wrong"}).text
    assert "Too many" in page
    client.post(RESET, {"email": ADDRESS})
    client.post(client.get(link_in(mailoutbox[-1]))["Location"], {**NEW, "revoke_tokens": True})
    client.post("/accounts/login/", {"login": "Вася", "password": "another horse"})
    assert (me(client), tokens.owner(token)) == ("Вася", None)
