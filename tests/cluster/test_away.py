"""What Caddy answers while no Daphne does."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx
import pytest

from tests.support.cluster import ROOT, ask, compose_services
from tests.support.programs import eventually, free_port, require
from tests.support.services import Process

SOMEBODY = 12345


def as_in_its_container(folder):
    """Root with only the capabilities that Compose leaves, and a checkout made under umask 077."""
    for path in (folder, *folder.iterdir()):
        path.chmod(path.stat().st_mode & 0o700)
    if os.geteuid() != 0:
        return []
    for path in (folder, *folder.iterdir()):
        os.chown(path, SOMEBODY, SOMEBODY)
    proxy = compose_services({"SECRET_KEY": "x", "POSTGRES_PASSWORD": "x"})["proxy"]
    kept = ",".join(f"+{name.lower()}" for name in proxy["cap_add"])
    return [require("setpriv"), f"--bounding-set=-all,{kept}", "--inh-caps=-all"]


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    home, port, web_port = tmp_path_factory.mktemp("away"), free_port(), free_port()
    deploy = shutil.copytree(ROOT / "deploy", home / "deploy")
    url = f"http://127.0.0.1:{port}"
    env = {
        "SITE_ADDRESS": url,
        "CADDY_OPTIONS": "default_bind 127.0.0.1",
        "WEB_HOST": "127.0.0.1",
        "WEB_PORT": str(web_port),
        "DEPLOY_FOLDER": str(deploy),
        "WORDGAMES_SITE_NAME": "Слова <и> буквы",
        "HOME": str(home),
    }
    command = [*as_in_its_container(deploy), require("caddy"), "run", "--config"]
    with Process([*command, deploy / "Caddyfile"], home / "log", env=env) as caddy:
        eventually(lambda: ask(f"{url}/metrics") or not caddy.is_running)
        assert caddy.is_running, caddy.log
        yield SimpleNamespace(url=url, web_port=web_port)


def test_pages_get_the_sites_own_and_programs_a_refusal(proxy):
    def send(method, path, **headers):
        return httpx.request(method, proxy.url + path, headers=headers, trust_env=False, timeout=60)

    # At once, since Caddy spends 5 s on each in looking for a Daphne.
    with ThreadPoolExecutor(4) as pool:
        asked = [
            pool.submit(send, "GET", "/games/abc?x=1"),
            pool.submit(send, "GET", "/", **{"If-None-Match": "*", "Range": "bytes=0-9"}),
            pool.submit(send, "POST", "/play"),
            pool.submit(send, "POST", "/api/v1/games"),
        ]
    page, cached, form, call = answers = [each.result() for each in asked]
    for answer in answers:
        assert answer.status_code == 503
        assert (answer.headers["Retry-After"], answer.headers["Cache-Control"]) == ("3", "no-store")
    for answer in (page, cached, form):
        assert answer.headers["Content-Type"] == "text/html; charset=utf-8"
        for text in ("Скоро вернёмся", "Back soon", "<title>Слова &lt;и&gt; буквы</title>"):
            assert text in answer.text
    assert "location.reload()" in page.text
    assert "location.reload()" not in form.text
    assert call.json()["error"]["code"] == "unavailable"


def test_the_sites_own_errors_pass_through(proxy):
    class Troubled(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(503, explain="The database is away")

    with ThreadingHTTPServer(("127.0.0.1", proxy.web_port), Troubled) as web:
        threading.Thread(target=web.handle_request, daemon=True).start()
        assert "The database is away" in ask(proxy.url).text
