"""What a release stored opens whole and plays on, on whichever database the tests are run."""

import re
from collections import Counter
from datetime import datetime, timedelta
from urllib.parse import unquote

import pytest
from django.conf import global_settings
from django.test import Client

from accounts.models import User
from games.notifications import tasks as notifications
from games.play import tasks
from games.play.actions import resign
from games.play.models import Heartbeat, Seat
from games.tournaments import tasks as tournaments
from tests.promises.released import FIRST, RELEASES, SECOND
from tests.support.games import at, cells

pytestmark = pytest.mark.django_db(transaction=True)

LEASES = (
    *("play_game.held_until", "lobby_challenge.held_until", "lobby_seek.held_until"),
    *("clubs_member.here_until", "lobby_presence", "notifications_looking"),
)
# The tables, and the "table.column"s, that a migration is meant to rewrite.
REWRITTEN = {
    "release-1": {*("auth_permission", "django_content_type"), *LEASES},
    "release-2": {
        *("auth_permission", "django_content_type", "clubs_member.has_card"),
        *("play_seat.alias", "tournaments_entrant.alias"),
        *("play_game.sealed", "lobby_challenge.sealed"),
        *LEASES,
        *("play_game.due_at", "puzzles_puzzle.rating"),
    },
}
RENAMED_TABLES = {"notifications_wishes": "notifications_deliverysettings"}
MISS = {"word": "шкафы"}


def opened(release, settings):
    settings.SECRET_KEY = release.name
    settings.PASSWORD_HASHERS = [global_settings.PASSWORD_HASHERS[0], *settings.PASSWORD_HASHERS]
    with at(release.now):
        release.restore()
        yield release


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request, settings):
    """Each release's site, upgraded, with the clock stopped where it was recorded."""
    yield from opened(request.param, settings)


@pytest.fixture
def first(settings):
    yield from opened(FIRST, settings)


@pytest.fixture
def second(settings):
    yield from opened(SECOND, settings)


def test_every_row_is_still_there_with_its_values(release):
    rewritten, lost = REWRITTEN[release.name], {}
    for table in release.rows_stored.keys() - rewritten:
        now_called = RENAMED_TABLES.get(table, table)
        before, after = release.rows_before[table], release.rows_after.get(now_called, [])
        assert len(before) == len(release.rows_stored[table])
        kept = [name for row in before[:1] for name in row if f"{table}.{name}" not in rewritten]
        old, new = (
            Counter(repr({name: row.get(name, "gone") for name in kept}) for row in rows)
            for rows in (before, after)
        )
        if old - new:
            lost[table] = list(old - new)
    assert lost == {}


def test_games_are_due_when_they_were_and_a_slow_rematch_offer_keeps_its_date(second):
    before, after = (rows["play_game"] for rows in (second.rows_before, second.rows_after))
    assert any(row["held_until"] for row in before)
    assert {row["id"]: row["due_at"] for row in after} == {
        row["id"]: row["due_at"] or row["held_until"] for row in before
    }


def differences(old, new, where):
    """Where what was said is no longer said; more may be."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "gone"), f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif old != new:
        yield where, old, new


# What a class's rules make of the names that the second release showed, for some readers.
RENAMED = {
    *(("Ученик", name) for name in ("Аня", "Евгения", "Ранний")),  # To their class.
    *((name, "Ученик") for name in ("Аня", "Борис", "Даша", "Женя")),  # To outsiders, or once gone.
    *(("Женя", "Евгения"), ("Борис", "Боря"), ("Оля", "Olga")),
}


def is_meant(where, old, new, site):
    """Whether this is one of the changes that the upgrade from the second release is to make."""
    if "/cards " in where or where.endswith((".alias", ".here")):
        return True  # Cards have a test of their own.
    if "/puzzles/" in where and where.endswith(".rating"):
        return old < new == 700  # Lower ones now mark the gentle puzzles.
    if where.endswith(".push"):
        return [kind for kind in new if kind not in ("daily_word", "friend_accepted")] == old
    if where.endswith((".name", ".text")) and re.match("Pupil", old):
        return re.fullmatch(r"[А-Я][а-я]+" + re.escape(old.removeprefix("Pupil")), new)
    if where.endswith(".name"):
        own = {"Костя": site["users"]["orphan"]["name"], "Мама Ани": site["users"]["guest"]["name"]}
        return (old, new) in RENAMED or own.get(old) == new
    if re.search(r"\.(secret|word|reviewable)$", where):
        games = {key for key, game in site["games"].items() if game in where}
        return any(key.startswith("sealed" if new else "many") for key in games)
    return ".profiles" in where and unquote(old).endswith(site["users"]["removed"]["name"])


def test_the_api_says_all_that_it_said(release):
    changed = []
    for who, path, said in release["answers"]:
        if path.endswith("review"):
            said = {"moves": said["moves"]}
        answer = release.request(who, "GET", path)
        assert answer.status_code == 200, (who, path)
        says = answer.json()
        # An export's lists are in no order, and the caller's own tournaments now come first.
        for whole in (said, says) if path in ("/me/export", "/tournaments") else ():
            for part in filter(lambda each: isinstance(each, list), whole.values()):
                part.sort(
                    key=lambda each: str(
                        next(iter(each.values())) if isinstance(each, dict) else each
                    )
                )
        changed += differences(said, says, f"{who} {path} ")
    assert [each for each in changed if not (release is SECOND and is_meant(*each, release))] == []


def test_a_class_keeps_the_cards_that_open_nobody_elses_club_and_gets_those_that_it_lacked(second):
    def cards(leader, club):
        items = second.get(leader, f"/clubs/{second['clubs'][club]['id']}/cards")["items"]
        return {each["name"]: each["code"] for each in items}

    printed = cards("teacher", "class")
    assert (printed["Аня"], "Гриша" in printed) == (second["cards"]["anya"], False)
    assert player_at(opened_with(printed["Ранний"])) == second["users"]["early"]["name"]
    assert cards("petya", "club") == {}
    assert second.request("anya", "PUT", "/me/link").status_code == 403
    for who in ("in_three_clubs", "club_guest"):
        assert second.request(who, "PUT", "/me/link").json()["url"].endswith(second["cards"][who])
        second.post(who, "/me/link")
        assert player_at(opened_with(second["cards"][who])) is None


def test_an_open_word_for_many_is_hidden_until_it_closes_and_a_deleted_marathons_is_shown(second):
    def secret(who, key):
        return second.get(who, f"/games/{second['games'][key]}")["view"]["secret"]

    assert secret("olga", "sealed-given-up") == second["secrets"]["sealed-given-up"]
    assert secret("borya", "many-given-up") is None
    second.request("teacher", "DELETE", f"/challenges/{second['challenges']['many']}")
    for seat in Seat.objects.filter(game__source_id=second["challenges"]["many"], result=""):
        resign(seat.game_id, seat.user)
    assert secret("borya", "many-given-up") == second["secrets"]["many-given-up"]


def test_the_first_releases_site_plays_on(first):
    guest, member = Client(), Client()
    guest.cookies["sessionid"] = first["session"]
    assert guest.get("/api/v1/me").json()["name"] == first["guest"]
    member.post("/accounts/login/", {"login": "вася", "password": "correct horse"})
    assert 'data-theme="dark"' in member.get("/players/Вася").text
    assert "Хорошая игра!" in member.get("/guestbook").text
    for page in ("/", "/lobby", "/settings", f"/games/{first['running']}"):
        assert (guest.get(page).status_code, member.get(page).status_code) == (200, 200)

    tasks.sweep()
    moves = f"/games/{first['running']}/moves"
    for turn, word in enumerate(["порт", "лик", "лес", "сок"], 1):
        game = first.post("Вася", moves, ply=2 * turn, move=cells(word))
        if not game["outcome"]:
            first.post(first["guest"], moves, ply=2 * turn + 1, move={"pass": True})
    assert game["outcome"] == {"winner": 0, "reason": "base"}
    slow = first.post("Olga", f"/games/{first['slow']}/moves", ply=3, move={"word": "умная"})
    assert (slow["ply"], slow["ms_left"]) == (4, 86_400_000)
    assert first.post("Olga", f"/games/{first['rematch']}/rematch")["game"]
    invited = first.post("Петя", f"/challenges/{first['challenges']['link']}/accept")
    assert (invited["seat"], invited["ms_left"]) == (0, 60_000)
    assert invited["view"]["letters"] == game["view"]["letters"]
    assert first.post("Петя", f"/challenges/{first['challenges']['lobby']}/accept")["rated"]


def test_the_second_release_left_no_table_empty(second):
    assert [table for table, rows in second.rows_stored.items() if not rows] == []


def player_at(client):
    """The stored name, which unlike a pupil's shown one is nobody else's."""
    answer = client.get("/api/v1/me/export")
    return answer.json()["name"] if answer.status_code == 200 else None


def opened_with(code):
    client = Client()
    client.post(f"/key/{code}")
    return client


def test_every_session_card_link_token_and_password_opens_its_own_player(second):
    names = {key: user["name"] for key, user in second["users"].items()}
    for key in second["sessions"]:
        assert player_at(second.browser(key)) == names[key.partition("/")[0]], key
    for key, code in (second["cards"] | second["links"]).items():
        assert player_at(opened_with(code)) == names[key], key
    for key in second["tokens"]:
        assert second.get(key, "/me/export")["name"] == names[key]
    for login in ("вася", "vasya@example.org"):
        client = Client()
        client.post("/accounts/login/", {"login": login, "password": "correct horse"})
        assert player_at(client) == "Вася"


def test_the_first_releases_guest_gets_in_under_a_new_secret_key(first, settings, client):
    settings.SECRET_KEY = "changed with the upgrade"
    client.cookies["sessionid"] = first["session"]
    assert player_at(client) == first["guest"]


def test_guests_and_pupils_get_in_under_a_new_secret_key(second, settings):
    guests = set(User.objects.filter(is_guest=True).values_list("username", flat=True))
    before = {key: player_at(second.browser(key)) for key in second["sessions"]}
    settings.SECRET_KEY = "changed with the upgrade"
    after = {key: player_at(second.browser(key)) for key in second["sessions"]}
    assert after == {key: name if name in guests else None for key, name in before.items()}
    assert after["anya"]


def test_what_had_stopped_opening_a_player_stays_dead(second):
    for key, session in second["dead"]["sessions"].items():
        client = Client()
        client.cookies["sessionid"] = session
        assert player_at(client) is None, key
    for key, code in second["dead"]["codes"].items():
        assert player_at(opened_with(code)) is None, key


def test_whatever_the_api_showed_a_player_has_its_page(second):
    things = ("clubs", "games", "tournaments", "challenges", "puzzles")
    pages = {
        (who, path): None
        for who, path, _said in second["answers"]
        if path.count("/") == 2 and path.split("/")[1] in things
    }
    for who in ("teacher", "anya", "early", "removed", "orphan", "linked", "vasya"):
        pages |= {(who, path): None for path in ("/", "/clubs", "/notifications", "/settings")}
    statuses = {
        (who, path): (second.browser(who) if who else Client()).get(path, follow=True).status_code
        for who, path in pages
    }
    assert {page: status for page, status in statuses.items() if status != 200} == {}


def test_the_owners_words_and_the_editors_work_are_in_force(second):
    about, book = (
        Client().get(path, HTTP_ACCEPT_LANGUAGE="ru") for path in ("/about", "/guestbook")
    )
    assert "Сайт <strong>нашей</strong> школы" in about.text
    assert "В субботу ремонт" in about.text
    assert "Спасибо, заходите" in book.text
    assert "Купите слона" not in book.text

    second.browser("editor").post("/admin/dictionary/word/import/1/")
    assert second.get(None, "/words/глокость")["noun"]


def move(site, who, game, move):
    path = f"/games/{game}"
    return site.post(who, f"{path}/moves", ply=site.get(who, path)["ply"], move=move)


def solve(site, who, key):
    return move(site, who, site["games"][key], {"word": site["secrets"][key]})


def win_duel(site, key, winner, loser):
    game = site["games"][key]
    seats = {who: site.get(who, f"/games/{game}")["seat"] for who in (winner, loser)}
    for who in sorted(seats, key=seats.get):
        ended = solve(site, who, key) if who == winner else move(site, who, game, MISS)
    assert ended["outcome"] == {"winner": seats[winner], "reason": "solved"}


def test_the_second_releases_games_play_on(second):
    games, offers = second["games"], second["challenges"]
    tasks.sweep()

    for key, ms_left in (("live", 3_000_000), ("slow", 86_400_000), ("no-clock", None)):
        game = move(second, "petya", games[key], cells("порт"))
        assert (game["ply"], game["ms_left"]) == (3, ms_left)
    for word in ("лик", "лес", "сок"):
        move(second, "linked/link", games["live"], {"pass": True})
        game = move(second, "petya", games["live"], cells(word))
    assert game["outcome"] == {"winner": 0, "reason": "base"}
    for key in ("waiting", "paused"):
        ply = second.get("petya", f"/games/{games[key]}")["ply"]
        assert move(second, "petya", games[key], {"pass": True})["ply"] == ply + 1
    for who, key in (("petya", "daily-running"), ("petya", "solo-running"), ("guest", "set-word")):
        assert solve(second, who, key)["outcome"] == {"winner": 0, "reason": "solved"}
    assert second.get("petya", "/daily")["streak"] == 1

    assert second.post("olga", f"/games/{games['rematch']}/rematch")["game"]
    assert second.post("guest", f"/challenges/{offers['link']}/accept")["ms_left"] == 60_000
    assert second.post("vasya", f"/challenges/{offers['lobby']}/accept")["rated"]
    assert second.post("petya", f"/challenges/{offers['to-petya']}/accept")["slow"]


def test_the_second_releases_classes_play_on(second):
    win_duel(second, "paired-running", "anya/card", "borya")
    assert solve(second, "orphan", "sealed-running")["outcome"]["reason"] == "solved"

    many = f"/challenges/{second['challenges']['many']}"
    solve(second, "guest", "many-running")
    second.post("in_two_classes", f"{many}/accept")
    rows = second.get("teacher", f"{many}/results")["items"]
    assert Counter(row["state"] for row in rows) == {"solved": 3, "playing": 2, "lost": 1}

    club, newcomer = second["clubs"]["class"], Client()
    newcomer.post(f"/join/{club['code']}", {"name": "Новенький"})
    members = newcomer.get(f"/api/v1/clubs/{club['id']}").json()["members"]
    assert {"Новенький", "Аня", "Евгения"} <= {member["name"] for member in members}


def test_the_second_releases_tournaments_play_on(second):
    held = {key: f"/tournaments/{each}" for key, each in second["tournaments"].items()}

    win_duel(second, "arena", "early", "in_two_classes")
    arena = second.post("teacher", f"{held['arena']}/end")
    assert (arena["state"], arena["standings"][0]["name"]) == ("finished", "Ранний")

    assert solve(second, "anya", "marathon-running")["outcome"]["reason"] == "solved"
    marathon = second.post("teacher", f"{held['marathon']}/end")
    assert (marathon["standings"][0]["name"], marathon["standings"][0]["wins"]) == ("Аня", 2)
    given_up = second.get("borya", f"/games/{second['games']['marathon-given-up']}")
    assert given_up["view"]["secret"] == second["secrets"]["marathon-given-up"]

    players = ("petya", "olga", "bot", "guest")
    playing = [who for who in players if second.get(who, held["round-robin"])["game"]]
    win_duel(second, f"round-1-{playing[0]}", *playing)
    tournaments.attend()
    next_round = {second.get(who, held["round-robin"])["game"] for who in players}
    assert len(next_round - {None, *second["games"].values()}) == 2


@pytest.mark.parametrize(("key", "who"), [("coming", "anya"), ("weekly", "vasya")])
def test_a_tournament_that_the_second_release_scheduled_reminds_and_begins(second, key, who):
    path = f"/tournaments/{second['tournaments'][key]}"
    start = datetime.fromisoformat(second.get(who, path)["starts_at"])

    def work_at(moment):
        with at(moment):
            Heartbeat.objects.update(at=moment)  # The site has been up all the while.
            notifications.remind()
            tournaments.attend()
            return second.get(who, path)["state"], second.get(who, "/notifications")["items"][0]

    state, news = work_at(start - timedelta(minutes=14))
    assert (state, news["kind"]) == ("waiting", "tournament_starting")
    assert news["url"].endswith(path)
    assert work_at(start + timedelta(seconds=1))[0] == "running"
