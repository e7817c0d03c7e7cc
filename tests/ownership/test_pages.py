"""About, privacy and terms."""

import re
from datetime import timedelta

import pytest
from django.urls import resolve

from accounts.models import User
from games.account_management.actions import guests
from wordgames.ownership import texts
from wordgames.ownership.models import Page

pytestmark = pytest.mark.django_db
EDIT = "/admin/ownership/page/privacy/change/"
RUSSIAN = {"Accept-Language": "ru"}


def save(owner, **changed):
    """Sends the form as a browser would."""
    shown = owner.get(EDIT).context["adminform"].form.initial
    form = {name: text.replace("\n", "\r\n") for name, text in shown.items()}
    assert owner.post(EDIT, form | changed).status_code == 302


@pytest.mark.parametrize("name", Page.Name.values)
def test_a_default_says_as_much_in_both_languages_and_its_links_work(client, name):
    russian, english = (texts.html_of(name, language) for language in ("ru", "en"))
    assert re.findall(r"<[^>]+>|\d+", russian) == re.findall(r"<[^>]+>|\d+", english)
    for path in re.findall(r'href="(/[^"]*)"', english):
        resolve(path)
    assert russian in client.get(f"/{name}", headers=RUSSIAN).text
    assert f'href="/{name}"' in client.get("/").text


def test_signing_up_links_to_the_terms_and_privacy(client):
    form = client.get("/accounts/signup/").text.partition("</main>")[0]
    assert 'href="/terms"' in form
    assert 'href="/privacy"' in form


def test_the_privacy_page_takes_its_durations_from_the_code(client, monkeypatch):
    monkeypatch.setattr(guests, "KEPT_WITHOUT_GAMES", timedelta(days=42))
    assert "after 42 days if they never played" in client.get("/privacy").text
    assert "через 42 дня" in client.get("/privacy", headers=RUSSIAN).text


def test_an_admin_rewrites_one_language_and_goes_back(owner):
    save(owner, text_en="## Ours\r\n\r\nWe keep **little**.")
    assert "<p>We keep <strong>little</strong>.</p>" in owner.get("/privacy").text
    assert Page.objects.get(name="privacy").text_ru == ""  # So it goes on following the code.

    save(owner, restore="on")
    assert "What is kept, and for how long" in owner.get("/privacy").text


def test_edited_text_cannot_run_anything(owner):
    tries = [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> ![x](https://example.org/x.png)",
        "[a](javascript:alert(1)) [b](JaVa&#115;cript:alert(1)) <javascript:alert(1)>",
        '[c](data:text/html,x) [d](/ "\\" onclick=\\"alert(1)") {{ request }} {% debug %}',
    ]
    save(owner, text_en="\n\n".join(tries))
    html = texts.html_of("privacy", "en")
    assert set(re.findall(r"<(\w+)", html)) == {"p", "a"}
    assert re.findall(r'href="([^"]*)"', html) == ["https://example.org/x.png", "/"]
    assert 'onclick="' not in html
    assert "{{ request }} {% debug %}" in owner.get("/privacy").text


@pytest.mark.parametrize("path", [EDIT, "/admin/ownership/notice/", "/admin/ownership/activity/"])
def test_other_staff_are_kept_out(client, path):
    client.force_login(User.objects.create_user("Редактор", is_staff=True))
    assert client.get(path).status_code == 403
