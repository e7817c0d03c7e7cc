import json

import pytest
from django.test import Client

from accounts.models import User
from accounts.visitors import create_guest
from games.account_management.actions import players
from games.lobby import actions
from games.lobby.models import LOBBY, Challenge
from games.lobby.queries import challenges, notices, overview
from games.play.models import Game
from games.realtime.presence import SITE
from tests.support.games import BOARD, SECRET, Caller, later, refused, seen_at

pytestmark = pytest.mark.django_db


def offer(user, **terms):
    made = Caller(user).post("/challenges", {"kind": "slovoboy", **terms})
    assert made.status_code == 201, made.json()
    return made.json()["id"]


def accept(user, challenge):
    return Caller(user).post(f"/challenges/{challenge}/accept")


def listed():
    return [item["id"] for item in Caller().get("/challenges").json()["items"]]


def test_accepting_starts_the_game_on_its_terms(vasya, petya):
    challenge = offer(vasya, seat=1, board=BOARD.upper(), turn_seconds=0)
    assert refused(accept(vasya, challenge)) == (409, "own_challenge")
    game = accept(petya, challenge).json()
    assert (game["seat"], game["view"]["letters"], game["ms_left"]) == (0, BOARD, None)
    assert Caller().get(f"/challenges/{challenge}").json()["game"] == game["id"]
    assert refused(accept(create_guest(""), challenge)) == (409, "challenge_closed")
    assert refused(Caller(vasya).delete(f"/challenges/{challenge}")) == (409, "challenge_closed")


def test_neither_a_private_invitation_nor_its_game_is_listed(vasya, petya):
    private, public = offer(vasya), offer(vasya, public=True)
    assert listed() == [public]
    games = [accept(petya, challenge).json()["id"] for challenge in (private, public)]
    assert listed() == []
    assert [game["id"] for game in overview.everybodys()["games"]] == games[1:]
    assert Caller().get(f"/games/{games[0]}").status_code == 200


def test_only_its_author_cancels_a_challenge(vasya, petya):
    challenge = offer(vasya, public=True)
    assert refused(Caller(petya).delete(f"/challenges/{challenge}")) == (403, "forbidden")
    assert Caller(vasya).delete(f"/challenges/{challenge}").status_code == 204
    assert refused(accept(petya, challenge)) == (409, "challenge_closed")
    assert listed() == []


def test_an_invitation_expires_after_a_day_and_says_so(vasya, petya, client):
    challenge = offer(vasya)
    with later(hours=24, seconds=1):
        assert refused(accept(petya, challenge)) == (409, "challenge_closed")
        assert "has expired" in client.get(f"/challenges/{challenge}").text
    with later(days=32):
        actions.purge()
    assert not Challenge.objects.exists()


def test_a_direct_challenge_is_for_one_player_who_may_decline(vasya, petya):
    challenge = offer(vasya, to="ПЕТЯ")
    assert [notice["id"] for notice in notices.offers([vasya.pk, petya.pk])[petya.pk]] == [
        challenge
    ]
    assert Caller(petya).get("/me/challenges").json()["items"][0]["author"] == "Вася"
    assert refused(accept(User.objects.create_user("Маша"), challenge)) == (403, "forbidden")
    Caller(petya).delete(f"/challenges/{challenge}")
    assert notices.offers([vasya.pk, petya.pk]) == {}


def test_an_author_is_told_for_a_while_that_their_game_has_begun(vasya, petya):
    game = accept(petya, offer(vasya)).json()["id"]
    assert [notice["game"] for notice in notices.offers([vasya.pk, petya.pk])[vasya.pk]] == [game]
    with later(minutes=3):
        assert notices.offers([vasya.pk, petya.pk]) == {}


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [
        ({"rated": True, "seat": 0}, (400, "bad_request")),
        ({"rated": True, "board": BOARD}, (400, "bad_request")),
        ({"rated": True, "turn_seconds": 0}, (400, "bad_request")),
        ({"secret": SECRET}, (400, "bad_request")),
        ({"kind": "bulls-duel", "secret": SECRET}, (400, "bad_request")),
        ({"kind": "bulls"}, (400, "bad_request")),
        ({"kind": "bulls", "secret": SECRET, "rated": True}, (400, "bad_request")),
        ({"kind": "bulls", "secret": "кот"}, (422, "wrong_length")),
        ({"kind": "bulls", "secret": "бежал"}, (422, "not_a_word")),
        ({"to": "nobody\x00"}, (404, "not_found")),
        ({"to": "вася"}, (409, "own_challenge")),
        ({"to": "Петя", "public": True}, (400, "bad_request")),
    ],
)
def test_terms_that_dont_go_together(vasya, petya, terms, refusal):
    assert refused(Caller(vasya).post("/challenges", {"kind": "slovoboy", **terms})) == refusal
    assert not Challenge.objects.exists()


def test_guests_neither_offer_nor_accept_rated_games(vasya):
    guest = create_guest("")
    rated = {"kind": "slovoboy", "rated": True}
    assert refused(Caller(guest).post("/challenges", rated)) == (400, "bad_request")
    assert refused(accept(guest, offer(vasya, rated=True))) == (400, "bad_request")


def test_a_word_for_a_friend_is_never_repeated_and_its_setter_watches(vasya, petya, client):
    made = Caller(vasya).post("/challenges", {"kind": "bulls", "secret": "Кучер", "public": True})
    challenge = made.json()["id"]
    said = [
        made.text,
        Caller().get("/challenges").text,
        client.get(f"/challenges/{challenge}").text,
        client.get("/lobby").text,
    ]
    game = accept(petya, challenge).json()
    watched = Caller(vasya).get(f"/games/{game['id']}")
    assert (game["seat"], game["setter"], watched.json()["seat"]) == (0, "Вася", None)
    for text in [*said, watched.text, str(game)]:
        assert SECRET not in text
        assert json.dumps(SECRET) not in text
    assert not Game.objects.get().ranked


def test_a_public_challenge_leaves_the_lobby_with_its_author_but_its_link_works(vasya, petya):
    public, private = offer(vasya, public=True), offer(vasya)
    seen_at(LOBBY, vasya)
    assert listed() == [public]
    with later(seconds=8):
        assert listed() == []
        assert challenges.challenge(private).state == "open"
        seen_at(LOBBY, vasya)
        assert listed() == [public]
    with later(hours=1):
        assert listed() == []
        assert accept(petya, public).status_code == 201


def test_a_challenger_finds_their_challenge_cannot_repeat_it_and_learns_of_a_decline(
    vasya, petya, client
):
    challenge = offer(vasya, to="Петя")
    assert offer(vasya, to="петя") == challenge != offer(vasya, to="Петя", turn_seconds=30)
    assert Caller(vasya).get("/me/challenges/sent").json()["items"][1]["id"] == challenge
    client.force_login(vasya)
    assert challenge in client.get("/lobby").text
    Caller(petya).delete(f"/challenges/{challenge}")
    assert Caller(vasya).get(f"/challenges/{challenge}").json()["declined"]
    assert "was declined" in client.get(f"/challenges/{challenge}").text


@pytest.mark.parametrize(
    ("form", "is_listed"),
    [
        ({"to": "Петя"}, True),
        ({"to": "Петя", "watchers": "link"}, False),
        ({}, False),
        ({"watchers": "all"}, True),
        ({"public": "on", "watchers": "link"}, False),
    ],
)
def test_who_may_watch_is_a_choice_of_its_own(vasya, petya, client, form, is_listed):
    client.force_login(vasya)
    link = client.post("/challenges", {"kind": "slovoboy", **form})["Location"]
    assert len(listed()) == ("public" in form)
    game = accept(petya, link.rsplit("/", 1)[1]).json()
    assert (game["wait"], len(overview.everybodys()["games"])) == (True, is_listed)


def test_a_forms_address_is_never_an_empty_page(client):
    assert 'name="secret"' in client.get("/challenges?kind=bulls").text
    assert "only takes a form" in client.get("/play").text


def test_a_deleted_player_is_not_online(vasya):
    players.delete(vasya)
    seen_at(SITE, vasya)
    assert (overview.everybodys()["names"], overview.everybodys()["online"]) == ([], 0)


def test_opening_an_invitation_starts_nothing(client):
    link = client.post("/challenges", {"kind": "slovoboy"})["Location"]
    assert "Send this link" in client.get(link).text
    friend = Client()
    assert "invited to play" in friend.get(link).text
    assert (Game.objects.count(), User.objects.count()) == (0, 1)

    game = friend.post(f"{link}/accept")["Location"]
    assert client.get(link)["Location"] == friend.get(link)["Location"] == game
    late = Client().post(f"{link}/accept", follow=True)
    assert "already accepted" in late.text


def test_the_form_keeps_a_refused_word_and_says_why(client):
    page = client.post("/challenges", {"kind": "bulls", "secret": "столы"})
    assert page.status_code == 422
    assert 'value="столы"' in page.text
    assert "base form" in page.text


def test_a_refused_secret_gets_no_suggestion_that_would_be_refused_too(client):
    page = client.post("/challenges", {"kind": "bulls", "secret": "лучей"})
    assert "won&#x27;t fit here" in page.text


def test_the_lobby_costs_the_same_queries_however_full(
    vasya, petya, client, django_assert_num_queries
):
    client.force_login(vasya)
    client.get("/terms")  # The first page fills the cache of the owner's notice.
    for _ in range(2):
        accept(petya, offer(vasya, public=True))
        offer(petya, public=True)
        with django_assert_num_queries(12):
            client.get("/lobby")
