import io

import openpyxl
import pytest

from games.play import actions
from games.tournaments.actions.holding import split_words
from games.tournaments.models import Tournament
from tests.support.games import Caller, refused
from tests.support.played import move
from tests.tournaments.conftest import Held, win

pytestmark = pytest.mark.django_db

WORDS = ["кучер", "порт", "дружба"]


@pytest.fixture
def held(vasya, players, time):
    made = Held(vasya, format="marathon", kind="bulls", secrets=WORDS, minutes=60)
    made.do("join", players[0]), made.do("start"), made.do("join", players[1])
    return made


def sheets(client, held):
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{held.path}/results.xlsx").content))
    return {sheet.title: list(sheet.values) for sheet in book}


def test_everybody_gets_each_word_once_and_the_fewest_guesses_win(held, players, time, client):
    anya, borya, *_ = players
    for _word in WORDS:
        win(held.game_of(anya), anya)
    assert held.game_of(anya) is None
    win(held.game_of(borya), borya)
    assert (held.seen()["state"], held.table()) == ("running", [(1, "Аня", 3), (2, "Боря", 31)])
    time(3600)
    assert (held.seen()["state"], held.game_of(borya)) == ("finished", None)
    tables = sheets(client, held)
    assert tables["Players"][:2] == [
        ("Place", "Player", "Guesses", "Games", "Words found", *WORDS),
        (1, "Аня", 3, 3, 3, 1, 1, 1),
    ]
    assert sorted(row[2] for row in tables["Words"][1:]) == [1, 1, 2]


def test_until_it_closes_only_the_author_sees_words(held, vasya, players, time, client):
    anya, borya, *_ = players
    while (game := held.game_of(anya).game).setup["secret"] != "кучер":
        win(held.game_of(anya), anya)
    move(game, word="ручка")
    actions.resign(game.id, anya)

    def shown(user):
        paths = [held.path, f"{held.path}/games", f"{held.path}/words", f"/games/{game.id}"]
        said = [Caller(user).get(path).json() for path in (*paths, "/players/Аня/games")]
        client.force_login(user)
        said += [client.get(each).text for each in (held.path, f"{held.path}/results")]
        return {word for word in ("кучер", "ручка") if word in str([said, sheets(client, held)])}

    assert (shown(anya), shown(borya), shown(vasya)) == ({"ручка"}, set(), {"кучер", "ручка"})
    assert not any(word in client.get(f"{held.path}/projector").text for word in WORDS)
    assert refused(Caller(anya).get(f"/games/{game.id}/review")) == (409, "not_over")
    time(3600)
    assert shown(anya) == shown(borya) == {"кучер", "ручка"}


def test_a_pasted_list_is_read_however_it_was_written():
    pasted = "\ufeff1. Кучер,\r\n2) «порт»;\tдру\u00adжба\u00a0 — ручка́.\n\n"
    assert split_words(pasted) == ["Кучер", "порт", "дружба", "ручка́"]


def test_the_preview_says_why_a_word_cannot_be_used(client, vasya):
    client.force_login(vasya)
    form = {"name": "Урок", "minutes": 60, "secrets": "кучер молоко столы кучер дом"}
    page = client.post("/tournaments/new?format=marathon", form)
    problems = [each.problem for each in page.context["checked"]]
    assert (problems[0], Tournament.objects.count()) == (None, 0)
    for problem, cause in zip(problems[1:], ["epeat", "base form", "already", "3"], strict=True):
        assert cause in problem
    client.post("/tournaments/new?format=marathon", form | {"leave_out": page.context["problems"]})
    assert Tournament.objects.get().secrets == ["кучер"]
