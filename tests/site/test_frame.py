"""What surrounds every page, and the pages that say something went wrong."""

import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.views.defaults import permission_denied

pytestmark = pytest.mark.django_db


def sign_in_link(response):
    return re.search(r'class="site-account" href="([^"]+)"', response.text)[1]


def test_signing_in_returns_to_the_page_that_the_player_was_on(client):
    back = "/accounts/login/?next=%2Fbulls%3Fa%3D1"

    assert sign_in_link(client.get("/")) == "/accounts/login/"
    assert sign_in_link(client.get("/bulls?a=1")) == back
    assert sign_in_link(client.get("/accounts/signup/", {"next": "/bulls?a=1"})) == back


def test_the_language_switch_never_returns_to_an_address_that_takes_only_forms(client):
    refused = client.post("/play", {"kind": "chess"}, headers={"Referer": "/bulls"})

    assert refused.status_code == 400
    assert "Choose one of these games" in refused.text
    assert 'name="next" value="/bulls"' in refused.text


def test_the_footer_credits_the_dictionarys_sources(client):
    page = client.get("/").text

    for credit in (
        "OpenCorpora",
        "CC BY-SA 3.0",
        "pymorphy3",
        "simplemma",
        "wordfreq",
        "CC BY-SA 4.0",
    ):
        assert credit in page


@pytest.mark.parametrize("page", ["/accounts/signup/", "/accounts/login/"])
def test_only_a_guest_is_told_that_their_games_are_kept(client, page):
    assert "as a guest" not in client.get(page).text
    client.post("/play", {"kind": "bulls"})
    assert "as a guest" in client.get(page).text


def test_an_unknown_address_stays_text(client):
    response = client.get('/"><b>bold?"><b>bold')

    assert response.status_code == 404
    assert "There is no such page" in response.text
    assert "<b>bold" not in response.text


def test_an_unknown_host_gets_a_page(client):
    response = client.get("/", headers={"Host": "unknown.invalid"})

    assert response.status_code == 400
    assert "read that request" in response.text


def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/play", {"kind": "bulls"})

    assert response.status_code == 403
    assert "reload the page" in response.text


def test_the_forbidden_page_needs_no_middleware(rf):
    assert "closed to you" in permission_denied(rf.get("/"), PermissionError()).text


def test_the_failure_page_needs_neither_a_request_nor_the_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something broke" in render_to_string("500.html")


def test_too_many_tries_get_a_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/h/ip"}
    client.post("/accounts/signup/")
    response = client.post("/accounts/signup/")

    assert response.status_code == 429
    assert "Not so fast" in response.text
