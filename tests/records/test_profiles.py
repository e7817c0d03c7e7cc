import pytest

from accounts import tokens
from games.core import days
from games.play import actions
from games.play.models import DailyWord
from games.ratings.models import Rating
from games.records import charts, history
from tests.support.games import begin
from tests.support.played import MISSES, Calendar, beat, begin_daily, guest_at, member, miss, solve

EVERYWHERE = ["/players/Вася", "/players/Вася/games", "/api/v1/players/Вася/games"]


def listed(client, query="", reader=None):
    headers = {"Authorization": f"Bearer {tokens.issue(reader)}"} if reader else {}
    ids, url = [], f"/api/v1/players/Вася/games?{query}"
    while url:
        page = client.get(url, headers=headers).json()
        ids, url = ids + [item["id"] for item in page["items"]], page["next"]
    return ids


def seen(client, path):
    response = client.get(path)
    return str(response.json()) if path.startswith("/api") else response.text.replace("ё", "е")


def test_the_api_gives_ratings_and_starting_values(client, vasya, petya):
    beat(vasya, petya, rated=True)
    assert client.get("/api/v1/players/вАСЯ").json() == {
        "name": "Вася",
        "guest": False,
        "bot": False,
        "ratings": {
            "slovoboy": {"rating": 1500, "deviation": 350, "provisional": True, "games": 0},
            "bulls-duel": {"rating": 1662.31, "deviation": 290.32, "provisional": True, "games": 1},
        },
    }


def test_a_profile_sums_the_games_up(client, vasya, petya, django_assert_num_queries):
    for winner, loser in [(vasya, petya), (vasya, petya), (petya, vasya), (vasya, member("Оля"))]:
        beat(winner, loser, rated=True)
    beat(vasya, petya, "slovoboy", rated=True)
    actions.resign(begin("bulls-duel", vasya, petya).id, petya)
    for guesses in (2, 2, 5):
        solve(begin("bulls", vasya), guesses)
    solve(begin_daily(vasya), 3)
    actions.resign(miss(begin("bulls", vasya)).id, vasya)
    actions.resign(begin("bulls", vasya).id, vasya)
    client.force_login(petya)
    client.get("/terms")  # The first page fills the cache of the owner's notice.
    with django_assert_num_queries(21):
        page = client.get("/players/Вася")

    slovoboy, duel = page.context["rated"]
    assert (slovoboy["score"], duel["score"]) == ((1, 0, 0), (3, 0, 1))
    rating = round(Rating.objects.get(user=vasya, kind="bulls-duel").rating)
    assert (duel["graph"].first, duel["graph"].last) == (1500, rating)
    assert f"{rating}?" in page.text
    assert page.context["versus"] == (1, 0, 3)
    bars = {bar.guesses: bar.games for bar in page.context["bars"] if bar.games}
    assert bars == {2: 2, 3: 1, 5: 1, None: 1}
    assert (page.context["solo"].mean_turns, page.context["streak"]) == (3, (1, 1))
    assert "/challenges/new?kind=slovoboy&amp;to=%D0%92" in page.text


def test_a_graph_fits_its_box(vasya, petya):
    beat(vasya, petya, rated=True)
    graph = charts.rating_graph(list(petya.rating_changes.all()))
    assert (graph.ticks, graph.points) == ((1525, 1425, 1325), "0.0,12.5 100.0,93.7")


def test_a_guest_has_a_profile(client, db):
    guest = guest_at(client)
    game = begin("bulls", guest)
    text = client.get(f"/players/{guest.name}").text
    assert game.id in text
    assert "Sign up to keep them" in text


def test_history_is_paged_newest_first(client, vasya, django_assert_num_queries):
    games = [begin("bulls", vasya).id for _ in range(2 * history.PAGE)][::-1]
    assert listed(client) == games
    older = client.get("/players/Вася/games").context["older"]
    begin("bulls", vasya)
    with django_assert_num_queries(4):
        page = client.get(f"/players/Вася/games?before={older}").context
    assert ([line.game.id for line in page["lines"]], page["older"]) == (games[20:], None)


def test_history_is_filtered(client, vasya, petya, monkeypatch):
    won, lost = beat(vasya, petya, rated=True).id, beat(member("Оля"), vasya, "slovoboy").id
    daily = solve(begin_daily(vasya)).id
    word = begin("bulls", petya, setter=vasya, setup={"secret": "кучер"}).id
    for query, games in {
        "kind=slovoboy": [lost],
        "kind=daily": [daily],
        "kind=set": [word],
        "result=win": [daily, won],
        "rated=true": [won],
        "rated=false&result=loss": [lost],
        "opponent=петя": [won],
    }.items():
        assert listed(client, query) == games
        lines = client.get(f"/players/Вася/games?{query}").context["lines"]
        assert [line.game.id for line in lines] == games


def test_a_private_game_is_listed_only_to_those_in_it(client, vasya, petya):
    olya = member("Оля")
    duel = beat(vasya, petya, public=False).id
    word = begin("bulls", vasya, setter=olya, setup={"secret": "кучер"}, public=False).id
    assert listed(client, reader=vasya) == [word, duel]
    assert (listed(client, reader=petya), listed(client, reader=olya)) == ([duel], [word])
    assert listed(client) == listed(client, "opponent=Петя", olya) == []
    assert all(duel not in seen(client, path) for path in EVERYWHERE)


@pytest.mark.parametrize("path", EVERYWHERE)
def test_a_running_duel_gives_nothing_away(client, vasya, petya, path):
    miss(begin("bulls-duel", vasya, petya, setup={"secret": "кучер"}))
    client.force_login(petya)
    assert "кучер" not in seen(client, path)
    assert MISSES[0] not in seen(client, path)


@pytest.mark.parametrize("path", EVERYWHERE)
def test_a_days_word_shows_only_once_the_day_has_lapsed(client, vasya, monkeypatch, path):
    calendar = Calendar(monkeypatch)
    DailyWord.objects.create(day=days.today(), secret="кучер", cycle=1)
    solve(begin_daily(vasya), 2)
    calendar.skip(hours=12, minutes=59)
    assert "кучер" not in seen(client, path)
    assert MISSES[0] not in seen(client, path)
    calendar.skip(minutes=2)
    assert "кучер" in seen(client, path)


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("Никто", 404),
        ("%00/games", 404),
        ("Вася/games?kind=chess", 400),
        ("Вася/games?before=-1", 400),
        ("Вася/games?opponent=%00", 400),
        ("Вася/games?opponent=Никто", 404),
        (f"Вася/games?before={10**30}", 200),
    ],
)
def test_odd_addresses(client, vasya, prefix, path, status):
    assert client.get(f"{prefix}/players/{path}").status_code == status
