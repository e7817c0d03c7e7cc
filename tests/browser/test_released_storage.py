"""What the second release's pages left in a browser is honoured after the site is upgraded."""

import json
import sqlite3
import threading
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from games.engines.puzzles.judging import judge
from tests.browser.devices import Device
from tests.browser.players import Player
from tests.browser.test_install import controlled
from tests.browser.test_learning import make, task_on
from tests.promises.released import SECOND
from tests.support.programs import eventually
from tests.support.site import Site

GAMES, BROWSERS = SECOND["games"], SECOND["browsers"]

FILL = """(kept) => {
    for (const place of ["localStorage", "sessionStorage"]) {
        for (const [key, value] of Object.entries(kept[place])) self[place].setItem(key, value);
    }
}"""
# Each notes what the page did only once it has had its turn to react.
WATCH_SOCKETS = """
    navigation.onnavigate = () => { self.isLeaving = true; };
    self.heard = "";
    self.WebSocket = class extends WebSocket {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({data}) => setTimeout(() => self.heard += data));
        }
    };"""
WATCH_PUSH = """
    const given = {endpoint: %s};
    PushManager.prototype.getSubscription = async () => {
        setTimeout(() => self.wasAsked = true);
        return {...given, toJSON: () => given};
    };
    const ask = self.fetch;
    self.fetch = (path, ...rest) => {
        if (String(path).endsWith("/push/subscriptions")) self.hasResent = true;
        return ask(path, ...rest);
    };"""


def bring_to_today(path):
    """Moves every stored time on, as if the site had been recorded a moment ago. Otherwise its
    sessions would expire, and these tests with them."""
    seconds = round((datetime.now(UTC) - SECOND.now).total_seconds())
    with closing(sqlite3.connect(path)) as database, database:
        columns = database.execute(
            "SELECT t.name, c.name, lower(c.type) "
            "FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND lower(c.type) IN ('datetime', 'date')"
        ).fetchall()
        for table, column, kind in columns:
            moved = f"{kind}(\"{column}\", '{seconds:+} seconds')"
            database.execute(f'UPDATE {table} SET "{column}" = {moved}')


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Today's code, started on the release's database."""
    upgraded = Site(tmp_path_factory.mktemp("released"), SECRET_KEY=SECOND.name)
    for file in upgraded.folder.glob("db.sqlite3*"):
        file.unlink()
    (upgraded.folder / "db.sqlite3").write_bytes(SECOND.read("db.sqlite3"))
    bring_to_today(upgraded.folder / "db.sqlite3")
    with upgraded:
        yield upgraded
    assert "Traceback" not in upgraded.log, upgraded.log


@pytest.fixture
def come_back(new_page, site):
    """Opens a browser that holds all that the recorded one did."""

    def open_browser(key, **options):
        page, kept = new_page(phone=True, timezone_id="Europe/Moscow", **options), BROWSERS[key]
        page.context.add_cookies(
            [
                {"name": name, "value": text, "url": site.url}
                for name, text in kept["cookies"].items()
            ]
        )
        page.goto("/robots.txt")
        page.evaluate(FILL, kept)
        return Player(page)

    return open_browser


@pytest.fixture
def vasya(come_back):
    return come_back("vasya")


def enter(player, key):
    return player.open({"id": GAMES[key]}).page


def test_a_half_built_word_and_the_phrases_read_are_as_they_were(vasya):
    page = enter(vasya, "draft-board")

    expect(vasya.word).to_have_value("ко")
    expect(vasya.cell("о")).to_have_attribute("data-order", "2")
    expect(page.locator("#phrases-said li")).to_have_count(2)
    expect(page.locator("#open-phrases b")).to_have_text("1")


def test_an_unsent_move_is_sent(vasya):
    enter(vasya, "unsent-board")

    expect(vasya.status).to_have_text("Ход соперника")
    assert [move["word"] for move in vasya.snapshot()["view"]["moves"]] == ["кот"]


def test_an_unsent_guess_is_sent_and_the_next_is_still_half_typed(vasya):
    page = enter(vasya, "unsent-guess")

    expect(page.locator("#guesses .strokes")).to_have_accessible_name("2 быка, 2 коровы")
    expect(page.locator("#slots")).to_have_text("сли")
    assert vasya.snapshot()["ply"] == 1


@pytest.mark.parametrize("kind", ["bulls-duel", "slovoboy"])
def test_a_lesson_that_was_seen_or_offered_is_not_offered_again(site, vasya, kind):
    vasya.meet(site.guest(), kind, wait=True)
    page = vasya.page
    expect(page.locator("#game.playing")).to_be_attached()
    expect(page.locator("#lesson-offer")).to_be_hidden()

    page.evaluate("localStorage.clear()")
    vasya.meet(site.guest(), kind, wait=True)
    expect(page.locator("#lesson-offer")).to_be_visible()


def test_an_unsaved_mark_is_shown_and_saved(vasya):
    path = f"/games/{GAMES['unsaved-notebook']}/notebook"
    assert vasya.call("GET", path)["letters"] == {}

    enter(vasya, "unsaved-notebook")

    expect(vasya.button("А, нет в слове").first).to_be_visible()
    assert eventually(lambda: vasya.call("GET", path)["letters"]) == {"а": "absent"}


def test_puzzles_carry_on_where_they_were_left(vasya, lists):
    page, puzzles = vasya.page, SECOND["puzzles"]
    marked, begun = (
        json.loads(BROWSERS["vasya"]["sessionStorage"][f"puzzle:{puzzles[goal]}"])
        for goal in ("deduce", "win-in-two")
    )
    [letter] = marked["notes"]["notebook"]["letters"]
    page.goto(f"/puzzles/{puzzles['deduce']}")
    expect(page.locator("#slots")).to_have_text("ко")
    expect(vasya.button(f"{letter.upper()}, нет в слове").first).to_be_visible()

    page.goto(f"/puzzles/{puzzles['win-in-two']}")
    expect(page.locator("#verdict")).to_contain_text("Соперник")
    first, last = judge(task_on(page), [], lists).solution
    assert first == begun["moves"][0]
    make(vasya, last)
    expect(page.locator("#verdict")).to_contain_text("Решено!")


def test_the_guest_books_draft_a_hidden_challenge_and_an_unread_message(vasya):
    page = vasya.page
    page.goto("/guestbook")

    expect(page.get_by_role("textbox")).to_have_value("Долгий рассказ")
    expect(page.get_by_text("Отметка бота снята.")).to_be_visible()
    expect(page.locator("#notices .card")).to_contain_text(["Olga"])
    expect(page.locator("#notices")).not_to_contain_text("Робот")
    waiting = {offer["id"] for offer in vasya.call("GET", "/me/challenges")["items"]}
    assert SECOND["challenges"]["hidden"] in waiting


def test_a_club_does_not_lead_again_into_the_game_that_was_entered(vasya, site):
    page, club = vasya.page, f"/clubs/{SECOND['clubs']['club']['id']}"
    page.add_init_script(WATCH_SOCKETS)
    page.goto(club)

    eventually(lambda: GAMES["entered"] in page.evaluate("self.heard"))
    assert (page.evaluate("self.isLeaving"), page.url) == (None, site.url + club)

    page.evaluate("localStorage.clear()")
    page.goto(club, wait_until="commit")
    page.wait_for_url(f"**/games/{GAMES['entered']}")


def test_a_subscription_that_the_site_has_is_on_and_is_not_sent_again(come_back):
    page = come_back("vasya", service_workers="allow", permissions=["notifications"]).page
    endpoint = json.loads(BROWSERS["vasya"]["localStorage"]["push"]).split()[-1]
    page.add_init_script(WATCH_PUSH % json.dumps(endpoint))
    page.goto("/settings/notifications")
    expect(page.locator("#push-off")).to_be_visible()

    page.goto("/guestbook")
    eventually(lambda: page.evaluate("self.wasAsked"))
    assert not page.evaluate("self.hasResent")

    page.evaluate("localStorage.clear()")
    page.reload()
    assert eventually(lambda: page.evaluate("self.hasResent"))


def test_a_visitors_cookies_keep_the_looks_the_clock_and_the_closed_notice(come_back):
    page = come_back("visitor").page
    page.goto("/slovoboy")

    looks = {
        "lang": "en",
        "data-theme": "dark",
        "data-sound": "off",
        "data-colours": "colour-blind",
    }
    for name, value in looks.items():
        expect(page.locator("html")).to_have_attribute(name, value)
    expect(page.locator("button[name=clock][value=off]")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#site-notice")).to_have_count(0)

    page.context.clear_cookies(name="closed_notice")
    page.reload()
    expect(page.locator("#site-notice")).to_contain_text("Repairs on Saturday")


@contextmanager
def released_worker_at(port):
    """Serves the release's service worker and what that had cached, where the site will be."""
    [files] = BROWSERS["worker"]["caches"].values()
    script = {"type": "text/javascript", "text": BROWSERS["worker"]["script"]}
    files = files | {"/service-worker.js": script}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            file = files.get(self.path, {"type": "text/html", "text": ""})
            self.send_response(200)
            self.send_header("Content-Type", file["type"])
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(file["text"].encode())

        def log_message(self, *line):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def test_the_released_worker_covers_the_upgrade_and_then_gives_way(new_page, site):
    page = new_page(service_workers="allow")
    site.stop()
    try:
        with released_worker_at(site.port):
            page.goto("/")
            page.evaluate("navigator.serviceWorker.register('/service-worker.js').then(() => null)")
            controlled(page)
        assert page.evaluate("caches.keys()") == list(BROWSERS["worker"]["caches"])
        page.goto("/slovoboy")
        expect(page.locator("h1")).to_have_text("No connection")
    finally:
        site.start()

    page.goto("/slovoboy")
    expect(page.locator("h1")).to_have_text("СловоБой")
    Device(page).expect_offline("ready")
    eventually(lambda: not set(page.evaluate("caches.keys()")) & set(BROWSERS["worker"]["caches"]))
    page.context.set_offline(True)
    page.goto("/bulls")
    expect(page.locator("h1")).to_have_text("Нет связи")
    Device(page).enter("/local/bulls").find_secret()
