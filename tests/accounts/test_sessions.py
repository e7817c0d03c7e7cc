from django.test import Client


def test_a_late_answer_to_a_replaced_session_leaves_the_new_cookie_alone(client, vasya):
    client.post("/play", {"kind": "bulls"})
    late = Client()
    late.cookies["sessionid"] = client.cookies["sessionid"].value
    client.post("/accounts/login/", {"login": "Вася", "password": "correct horse"})
    assert client.cookies["sessionid"].value != late.cookies["sessionid"].value

    assert "sessionid" not in late.get("/service-worker.js").cookies
    assert late.get("/api/v1/me").status_code == 401


def test_signing_out_removes_the_cookie(client, vasya):
    client.force_login(vasya)
    assert client.post("/accounts/logout/").cookies["sessionid"]["max-age"] == 0
