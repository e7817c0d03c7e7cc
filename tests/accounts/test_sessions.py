from django.contrib.sessions.models import Session
from django.test import Client


def test_a_late_answer_to_a_replaced_session_leaves_the_new_cookie_alone(client, vasya):
    client.post("/play", {"kind": "bulls"})
    late = Client()
    late.cookies["sessionid"] = client.cookies["sessionid"].value
    client.post("/accounts/login/", {"login": "Вася", "password": "correct horse"})
    assert client.cookies["sessionid"].value != late.cookies["sessionid"].value

    assert "sessionid" not in late.get("/service-worker.js").cookies
    assert late.get("/api/v1/me").status_code == 401


def test_a_new_secret_key_keeps_a_guest_in_and_signs_an_account_out(client, vasya, settings):
    client.post("/play", {"kind": "bulls"})
    guest, member = client.get("/api/v1/me").json(), Client()
    member.force_login(vasya)
    settings.SECRET_KEY = "another"
    assert client.get("/api/v1/me").json() == guest
    assert member.get("/api/v1/me").status_code == 401


def test_a_new_secret_key_keeps_a_guest_who_was_in_the_admin(client, admin_user, settings):
    client.post("/play", {"kind": "bulls"})
    guest = client.get("/api/v1/me").json()
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert client.get("/admin/").status_code == 200
    settings.SECRET_KEY = "another"
    assert client.get("/admin/").status_code == 302
    assert client.get("/api/v1/me").json() == guest


def test_a_damaged_session_is_a_strangers(client, db):
    client.post("/play", {"kind": "bulls"})
    Session.objects.update(session_data="damaged:for:good")
    assert client.get("/api/v1/me").status_code == 401


def test_signing_out_removes_the_cookie(client, vasya):
    client.force_login(vasya)
    assert client.post("/accounts/logout/").cookies["sessionid"]["max-age"] == 0


def second_device(first):
    first.post("/settings/name", {"name": "Бабушка"})
    second = Client()
    second.post(first.post("/settings/link", follow=True).context["link"])
    return second


def test_signing_up_offers_the_guests_name_and_their_other_device_is_told(client, db):
    second, notice = second_device(client), "your games are in that account"
    assert 'value="Бабушка"' in second.get("/accounts/signup/").text
    assert notice not in client.get("/").text
    password = {"password1": "correct horse", "password2": "correct horse"}
    second.post("/accounts/signup/", {"username": "Бабушка", **password})
    assert notice in client.get("/").text
    assert client.get("/api/v1/me").status_code == 401
    assert notice in client.post("/play", {"kind": "bulls"}, follow=True).text
    assert notice not in client.get("/").text


def test_a_device_that_a_new_link_has_shut_out_is_told(client, db):
    second = second_device(client)
    client.post("/settings/link", {"renew": ""})
    assert "has been renewed" in second.get("/").text
