"""deploy/Caddyfile in front of a Daphne, under TLS from Caddy's own local authority."""

import ssl
from http.cookies import SimpleCookie
from types import SimpleNamespace

import pytest

from tests.support.browserless import Visitor
from tests.support.cluster import ROOT, ask
from tests.support.programs import eventually, free_port, require

TLS = {"WORDGAMES_HTTPS": "on", "WORDGAMES_RATE_LIMITS": "on"}


@pytest.fixture(scope="module")
def front(_cluster):
    caddy = require("caddy")
    _cluster.start()
    port, home = free_port(), _cluster.folder / "caddy"
    url = f"https://localhost:{port}"
    web = _cluster.daphne("web-tls", **TLS)
    proxy = _cluster.process(
        "proxy",
        [caddy, "run", "--config", ROOT / "deploy/Caddyfile"],
        SITE_ADDRESS=url,
        CADDY_OPTIONS="local_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects",
        WEB_HOST="127.0.0.1",
        WEB_PORT=str(web.port),
        HOME=str(home),
    )
    with web, proxy:
        eventually(lambda: ask(f"{url}/healthz"))
        trust = ssl.create_default_context(cafile=next(home.rglob("root.crt")))
        # The socket's client reads and writes on two threads, and may hang on 1.3's late tickets.
        trust.maximum_version = ssl.TLSVersion.TLSv1_2
        yield SimpleNamespace(url=url, web=web, proxy=proxy, trust=trust)


def test_a_game_is_played_through_it_with_secure_cookies(front):
    visitor = Visitor(front.url, verify=front.trust)
    answers = [visitor.sign_up("Защита"), visitor.submit("/preferences", theme="dark")]
    lines = [line for answer in answers for line in answer.headers.get_list("Set-Cookie")]
    cookies = {name: cookie for line in lines for name, cookie in SimpleCookie(line).items()}
    assert {"sessionid", "csrftoken", "theme"} <= set(cookies)
    assert all(cookie["secure"] and cookie["samesite"] == "Lax" for cookie in cookies.values())
    assert cookies["sessionid"]["httponly"]
    hsts = answers[0].headers["Strict-Transport-Security"]
    assert hsts.startswith(f"max-age={30 * 86_400}; includeSubDomains")

    page = visitor.submit("/play", kind="bulls").headers["Location"]
    with visitor.socket(f"/ws{page}", ssl=front.trust) as socket:
        assert socket.until()["url"] == front.url + page
        socket.send(type="move", ply=0, move={"word": "бухта"})
        assert socket.until()["ply"] == 1


def test_a_caller_cant_choose_their_address(front, cluster):
    visitor = Visitor(front.url, verify=front.trust, **{"X-Forwarded-For": "192.0.2.77"})
    assert visitor.http.post("/api/v1/guests").status_code == 201
    [counted] = cluster.redis.call("KEYS", "*rate:guests:*")
    assert b":127.0.0.1:" in counted


def test_plain_http_is_sent_to_tls_except_for_the_health_check(front):
    page = ask(f"{front.web.url}/lobby?kind=bulls")
    secure = front.web.url.replace("http:", "https:")
    assert (page.status_code, page.headers["Location"]) == (301, f"{secure}/lobby?kind=bulls")
    health = eventually(lambda: (now := ask(f"{front.web.url}/healthz")).status_code != 503 and now)
    assert (health.status_code, health.json()) == (200, {"ok": True, "problems": []})


def test_metrics_dont_pass_even_with_the_token(front, cluster):
    headers = {"Authorization": f"Bearer {cluster.metrics_token}"}
    assert "wordgames_sockets" in ask(f"{front.web.url}/metrics", headers=headers).text
    for path in ("/metrics", "/%6detrics", "//metrics"):
        answer = ask(front.url + path, headers=headers)
        assert (answer.status_code, answer.text) == (404, ""), path


def test_its_log_has_no_keys(front):
    link = "/accounts/password/reset/key/1-private/"
    ask(front.url + link, headers={"Referer": link, "Authorization": "Bearer private"})
    eventually(lambda: "reset/key/***" in front.proxy.log)
    assert "private" not in front.proxy.log


def test_django_finds_nothing_to_warn_of(cluster):
    printed = cluster.run("wordgames", "check", "--deploy", "--fail-level", "DEBUG", **TLS)
    assert "no issues (0 silenced)" in printed
