"""The site's name and contact, wherever it names itself."""

from email import message_from_bytes, policy

import pytest
from django.template.loader import render_to_string

from games.core import identity

pytestmark = pytest.mark.django_db
NAME = 'Клуб "<b>Ё & Я</b>", №1 \\'
ESCAPED = "Клуб &quot;&lt;b&gt;Ё &amp; Я&lt;/b&gt;&quot;, №1 \\"


@pytest.fixture(autouse=True)
def _named(settings):
    settings.SITE_NAME = NAME.replace(" №", "\r\n№")
    settings.CONTACT = "owner@example.org"


@pytest.mark.parametrize(
    "path", ["/", "/bulls", "/privacy", "/accounts/signup/", "/offline", "/no", "/admin/login/"]
)
def test_a_page_has_the_name_as_text_once_in_its_title(client, path):
    page = client.get(path).text
    assert page.partition("</title>")[0].count(ESCAPED) == 1
    assert "<b>Ё" not in page
    assert "Word games" not in page
    assert "&amp;amp;" not in page
    assert ('href="mailto:owner@example.org"' in page) != path.startswith("/admin")


def test_the_failure_page_and_the_manifest_have_it(client):
    page = render_to_string("500.html")
    assert ESCAPED in page
    assert "owner@example.org" in page
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == manifest["short_name"] == NAME


def test_mail_comes_from_it_and_is_signed_with_it(client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "nobody@example.org"})
    sent = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    [sender] = sent["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (NAME, "wordgames@localhost")
    assert sent["Subject"].endswith(f" · {NAME}")
    assert f"{NAME}\ntestserver\nContact: owner@example.org" in sent.get_content()


def test_a_senders_own_name_stands(settings):
    settings.DEFAULT_FROM_EMAIL = "Robot <robot@example.org>"
    assert identity.sender() == "Robot <robot@example.org>"


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("mailto:a+b@example.org", "mailto:a+b@example.org"),
        ("https://example.org/@me?a=1", "https://example.org/@me?a=1"),
        ("javascript:alert(1)//@example.org", ""),
        ("Room 12", ""),
    ],
)
def test_only_an_address_or_a_web_page_becomes_a_link(settings, given, url):
    settings.CONTACT = given
    assert identity.contact().url == url


def test_without_the_settings_it_has_its_own_name_and_no_contact(client, settings):
    settings.SITE_NAME = settings.CONTACT = ""
    page = client.get("/terms", headers={"Accept-Language": "ru"}).text
    assert "<title>Условия использования · Игры в слова</title>" in page
    assert "site-contact" not in page
