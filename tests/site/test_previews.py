"""What a chat shows for a link."""

import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from accounts.models import User
from games.daily import sharing
from tests.support.games import Caller, begin
from tests.support.played import move
from tests.support.puzzles import stocked
from tools.previews import PICTURES

pytestmark = pytest.mark.django_db


def picture_of(client, path):
    found = re.search(
        r'og:image" content="http://testserver/static/previews/(\w+)', client.get(path).text
    )
    return found[1]


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_small_and_of_the_size_that_pages_state(name):
    picture = Path(finders.find(f"previews/{name}.png")).read_bytes()
    assert struct.unpack(">II", picture[16:24]) == (1200, 630)
    assert len(picture) < 60_000


def test_each_sort_of_link_has_its_own_picture(client):
    one, other = (User.objects.create_user(name) for name in ("Маша", "Петя"))
    links = {
        "site": "/",
        "daily": "/daily",
        "slovoboy": begin("slovoboy", one, other).get_absolute_url(),
        "bulls": begin("bulls-duel", one, other).get_absolute_url(),
        "word": begin("bulls", one, setter=other).get_absolute_url(),
        "puzzle": stocked("save").get_absolute_url(),
    }
    assert [picture_of(client, link) for link in links.values()] == list(links)


def test_the_pictures_address_is_not_loopback_if_the_site_has_another(client, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "https://example.org", ["localhost"]
    page = client.get("/", headers={"host": "localhost"}).text
    assert 'og:image" content="https://example.org/static/previews/site.' in page


def test_a_tournaments_preview_names_it_and_its_game(client):
    terms = {"name": "Кубок", "kind": "slovoboy", "format": "arena"}
    made = Caller(User.objects.create_user("Маша")).post("/tournaments", terms).json()
    page = client.get(made["url"], headers={"accept-language": "ru"}).text
    assert 'og:title" content="Кубок"' in page
    assert 'og:description" content="Арена · СловоБой"' in page
    assert picture_of(client, made["url"]) == "tournament"


def test_a_sealed_games_preview_promises_no_guesses(client):
    game = sharing.play_today(User.objects.create_user("Маша")).game
    move(game, word=game.setup["secret"])
    page = client.get(game.get_absolute_url(), headers={"accept-language": "en"}).text
    assert 'og:description" content="The game is over. Its guesses are hidden' in page
    assert game.setup["secret"] not in page
