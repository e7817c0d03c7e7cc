import pytest
from django.utils import timezone

from accounts.models import User
from games.leaderboards import queries
from games.leaderboards.boards import BOARDS
from games.leaderboards.models import Standing
from tests.support.games import begin
from tests.support.played import beat, beat_computer, guest_at, solve


@pytest.fixture
def crowd(db):
    """120 players, best first, with many ties."""
    users = User.objects.bulk_create(User(username=f"Игрок{number}") for number in range(120))
    now = timezone.now()
    Standing.objects.bulk_create(
        Standing(board="bulls", user=user, value=mean, sort_key=mean, count=20, reached_at=now)
        for number, user in enumerate(users)
        for mean in [4 + number // 7 / 3]
    )
    return users


def test_the_api_pages_through_everybody_once(client, crowd):
    rows, url = [], "/api/v1/leaderboards/bulls"
    while url:
        page = client.get(url).json()
        rows, url = rows + page["items"], page["next"]
    assert [(row["rank"], row["name"]) for row in rows] == [
        (rank, user.name) for rank, user in enumerate(crowd, 1)
    ]
    assert rows[7] == {"rank": 8, "name": "Игрок7", "value": 4.33, "count": 20}


def test_a_players_own_rank_agrees_with_the_list(crowd):
    assert [queries.row_of(BOARDS["bulls"], user).rank for user in crowd] == list(range(1, 121))


@pytest.mark.parametrize(("page", "queries"), [(1, 5), (2, 3), (3, 5)])
def test_your_row_is_on_every_page_once(client, crowd, page, queries, django_assert_num_queries):
    client.force_login(crowd[74])
    client.get("/terms")  # The first page fills the cache of the owner's notice.
    with django_assert_num_queries(queries):
        text = client.get(f"/leaderboards/bulls?page={page}").text
    assert text.count('id="you"') == 1
    assert "Your place: <b>75</b>" in text
    assert 'href="?page=2#you"' in text


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_says_how_to_get_on_it(client, vasya, name):
    guest_at(client)
    assert "Only registered players are ranked." in client.get(f"/leaderboards/{name}").text
    client.force_login(vasya)
    page = client.get(f"/leaderboards/{name}")
    assert page.context["needs"]
    assert "To get on this board" in page.text


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("chess", 404),
        ("%00", 404),
        ("bulls?page=0", 400),
        ("bulls?page=x", 400),
        (f"bulls?page={10**30}", 400),
        ("bulls?page=99", 200),
    ],
)
def test_odd_addresses(client, db, prefix, path, status):
    assert client.get(f"{prefix}/leaderboards/{path}").status_code == status


def test_a_site_of_three_players_lists_them_apart_and_shows_their_games(client, vasya, petya):
    game = beat(vasya, petya, rated=True)
    solve(begin("bulls", petya), 4)
    beat(vasya, petya, public=False)
    duel, bulls = (
        client.get(f"/api/v1/leaderboards/{each}").json() for each in ("bulls-duel", "bulls")
    )
    assert (duel["items"], [row["name"] for row in duel["provisional"]]) == ([], ["Вася", "Петя"])
    assert bulls["provisional"] == [{"name": "Петя", "value": 4, "count": 1}]
    assert "1662?" in client.get("/leaderboards/bulls-duel").text
    assert [each["id"] for each in client.get("/lobby").context["lobby"]["recent"]] == [game.id]


def test_the_computers_board_says_why_a_guests_win_did_not_count(client, vasya):
    guest = guest_at(client)
    assert beat_computer(guest, 1).uncounted == "guest"
    assert "begun as a guest don't count" in client.get("/leaderboards/computer").text
    client.post("/accounts/login/", {"login": "Вася", "password": "correct horse"})
    assert "A win as a guest" in client.get("/leaderboards/computer").text


def test_the_menu_opens_the_board_that_has_people_on_it(client, crowd):
    assert 'href="/leaderboards"' in client.get("/").text
    assert "Игрок7" in client.get("/leaderboards").text

    def opened_with(rated):
        Standing.objects.filter(user__in=crowd[:rated]).update(board="slovoboy")
        return client.get("/leaderboards").context["board"].name

    assert (opened_with(9), opened_with(10)) == ("bulls", "slovoboy")


def test_an_empty_sites_board_offers_the_word_of_the_day(client, db):
    assert 'primary" href="/daily"' in client.get("/leaderboards").text
