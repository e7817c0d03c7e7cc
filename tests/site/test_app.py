import json
import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.core.digests import Digest
from games.dictionary import actions as dictionary

pytestmark = pytest.mark.django_db


def static_file(url):
    return Path(finders.find(url.removeprefix("/static/")))


def offline_plan(client):
    return json.loads(re.search(r"OFFLINE = (.+);", client.get("/service-worker.js").text)[1])


def catalogue_url(client, language):
    page = client.get("/", headers={"Accept-Language": language})
    return re.search(r'"(/i18n/[^"]+)"', page.text)[1]


def test_the_manifests_icons_have_the_sizes_that_it_states(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]

    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        width, height = struct.unpack(">II", static_file(icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"


@pytest.mark.parametrize(("asked", "given"), [("ru", "ru"), ("en", "en"), ("../\0", "en")])
def test_the_manifest_speaks_the_pages_language(client, asked, given):
    assert client.get("/manifest.webmanifest", {"language": asked}).json()["lang"] == given


def test_the_favicon_and_robots_are_where_they_are_looked_for(client):
    assert static_file(client.get("/favicon.ico").url).suffix == ".ico"
    assert client.get("/robots.txt")["Content-Type"].startswith("text/plain")


def test_what_a_device_keeps_changes_only_with_its_content(client, vasya):
    before = offline_plan(client)
    client.force_login(vasya)
    assert offline_plan(client) == before

    client.post("/preferences", {"theme": "dark"})
    dark = offline_plan(client)
    assert before["files"].keys() - dark["files"].keys() == set(before["pages"].values())

    dictionary.decide(None, ["бырзяк"], "nouns", True)
    [words] = [
        url for url in offline_plan(client)["files"].keys() - dark["files"].keys() if "words" in url
    ]
    assert " бырзяк " in client.get(words).json()["nouns"]


def test_a_kept_file_has_its_hash_and_nothing_about_the_player(client, vasya):
    client.force_login(vasya)
    for url, integrity in offline_plan(client)["files"].items():
        is_static = url.startswith("/static/")
        content = static_file(url).read_bytes() if is_static else client.get(url).content
        assert Digest.of(content).integrity == integrity
        assert not re.search(f'>{vasya.name}<|{vasya.mark}|name="csrf'.encode(), content)


@pytest.mark.parametrize("query", ["path=/settings", "path=/&language=ru&theme=%22"])
def test_there_is_no_copy_of_another_page_or_look(client, query):
    assert client.get(f"/offline/page.0?{query}").status_code == 404


def test_a_catalogue_is_kept_only_under_its_own_version(client):
    russian, english = catalogue_url(client, "ru"), catalogue_url(client, "en")

    assert "immutable" in client.get(russian)["Cache-Control"]
    assert client.get(russian).text != client.get(english).text
    assert client.get("/i18n/ru.another.js")["Cache-Control"] == "no-store"
    assert client.get("/i18n/xx.another.js").status_code == 404
