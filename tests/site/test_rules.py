import re

import pytest

from games.play.kinds import KINDS
from games.rules.base import Outcome, Reason
from wordgames.templatetags import figures

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("path", "kind"), [("/slovoboy", "slovoboy"), ("/bulls", "bulls-duel")])
def test_a_games_page_offers_every_level(client, path, kind):
    page = client.get(path).text

    assert re.findall(r'class="item" name="level" value="(\d)"', page) == list("12345")
    assert all(str(each.name) in page for each in KINDS[kind].opponents)


@pytest.mark.parametrize("path", ["/slovoboy", "/bulls"])
def test_the_rules_state_the_sites_own_clock(client, settings, path):
    settings.TURN_SECONDS = 45

    assert "A turn lasts 45 seconds." in client.get(path).text


def test_the_illustrated_game_is_real_and_its_captions_name_its_words(client, lists):
    end = figures.example(len(figures.MOVES))
    words = [turn.word for turn in end.turns]

    assert set(words) <= set(lists.nouns)
    assert end.outcome == Outcome(0, Reason.BASE)
    captions = re.findall(r'<b lang="ru">(\w+)</b>', client.get("/slovoboy").text)
    assert captions == [words[ply] for ply in (0, 4, 6, 8)]


def test_the_first_figure_locks_all_but_the_two_nearest_rows():
    assert [cell["locked"] for cell in figures.board(0)["cells"]] == [True] * 15 + [False] * 10


def test_a_figure_of_a_guess_gives_counts_and_colours_no_letter(client):
    for path in ("/", "/bulls"):
        rows = re.findall(r'<div class="example-guess" .*?</div>', client.get(path).text, re.S)
        answered = "".join(row for row in rows if "strokes" in row)

        assert "stroke bull" in answered and "stroke cow" in answered
        assert set(re.findall(r'class="(tile[^"]*)"', answered)) == {"tile"}
