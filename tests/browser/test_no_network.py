"""Getting ready to play with no network, playing with a bad one, and sending the games after."""

import re
import shutil
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LIGHT, PATIENCE_MS, PHONE, QUIET, chromium
from tests.browser.devices import NEVER_DEALT, Device
from tests.browser.players import PASSWORD
from tests.browser.test_classroom import Teacher, come
from tests.support.gateway import Gateway
from tests.support.programs import eventually
from tests.support.site import ROOT, Site

WORDS = "/offline/words."
UPLOAD = "/api/v1/local-games/"


@pytest.fixture
def network(site):
    with Gateway(site) as gateway:
        yield gateway


@pytest.fixture
def device(new_page, network):
    return Device(new_page(phone=True, base_url=network.url, service_workers="allow"))


def times_asked(network, part):
    return sum(part in path for path in network.asked)


def await_sending(device):
    eventually(lambda: all(game.get("url") for game in device.games()))


def test_after_one_visit_both_games_are_played_with_the_server_stopped(browser, tmp_path):
    @contextmanager
    def started():
        with browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=chromium(),
            args=[*QUIET, LIGHT],
            base_url=own.url,
            locale="ru-RU",
            **PHONE,
        ) as context:
            context.set_default_timeout(PATIENCE_MS)
            yield Device(context.pages[0])

    with Site(tmp_path / "site") as own:
        with started() as device:
            device.visit()
            expect(device.page.locator(".readiness")).to_contain_text("без сети")
        own.stop()

        with started() as device:
            page = device.page
            page.goto("/")
            page.locator("a[href$='level=1']").tap()
            assert device.take_turn()
            page.reload()
            expect(device.moves).to_have_count(2)
            while device.take_turn():
                pass

            device.enter("/local/bulls").guess(NEVER_DEALT)
            page.reload()
            expect(page.locator("#guesses .strokes")).to_have_count(1)
            device.find_secret()
            expect(page.locator("#local-fate")).to_contain_text("когда появится сеть")

            own.start()
            page.locator("#local-fate a").tap()
            expect(device.result).to_contain_text("Отгадано за 2 попытки")
            assert device.history() == ["bulls", "slovoboy"]


def test_nothing_is_fetched_before_the_page_has_loaded_or_fetched_twice(device, network):
    page = device.page
    network.set("hold", only="logo")
    page.goto("/", wait_until="domcontentloaded")
    page.wait_for_timeout(1000)  # Longer than a loaded page waits.
    assert not times_asked(network, "/offline/") + times_asked(network, "service-worker")

    network.set("carry")
    device.expect_offline("ready")
    assert times_asked(network, WORDS) == 1
    assert sum(network.sizes.values()) < 1_000_000, "the page promises under 1 MB"

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    kept = {url.removeprefix(network.url) for url in device.cached()}
    network.asked.clear()
    device.visit("/local/slovoboy").visit("/")
    assert not kept & set(network.asked)


def test_kept_pages_follow_the_language_and_the_theme(device, network):
    page = device.visit().page
    page.get_by_role("contentinfo").locator("button[name=theme][value=dark]").tap()
    eventually(lambda: "/preferences" in network.sizes)
    page.get_by_role("contentinfo").get_by_role("button", name="English").tap()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    device.expect_offline("ready")
    eventually(lambda: "language=en" in device.cached()[f"{network.url}/offline/kept"])

    network.set("drop")
    page.goto("/")
    expect(page.locator("h1")).to_have_text("No connection")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert times_asked(network, WORDS) == 1


def test_with_save_data_it_waits_to_be_asked(device, network):
    device.page.add_init_script(
        "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
    )
    device.page.goto("/")
    device.expect_offline("waiting").page.reload()
    device.expect_offline("waiting")
    assert not times_asked(network, "/offline/")

    device.page.locator("[data-fetch-offline]").tap()
    device.expect_offline("ready")


@pytest.mark.parametrize(
    ("fault", "file"), [("cut_short", WORDS), ("drop", "/referee."), ("show_hotel", "/referee.")]
)
def test_a_download_that_fails_is_not_called_ready_and_is_tried_again(device, network, fault, file):
    network.set(fault, only=file)
    device.page.goto("/")
    eventually(lambda: times_asked(network, file) >= 2)
    device.expect_offline("fetching")
    assert not [url for url in device.cached() if file in url]

    network.set("carry")
    device.expect_offline("ready")
    network.set("drop")
    device.enter("/local/bulls").guess(NEVER_DEALT)


def test_a_release_takes_the_place_of_the_last_only_whole_and_the_game_goes_on(new_page, tmp_path):
    source = tmp_path / "source"
    for folder in ("accounts", "games", "templates", "wordgames"):
        shutil.copytree(ROOT / folder, source / folder)
    shutil.copy(ROOT / "manage.py", source)
    site = Site(tmp_path / "data", (sys.executable, str(source / "manage.py")))

    with site, Gateway(site) as network:
        device = Device(new_page(base_url=network.url, service_workers="allow"))
        page, body = device.page, device.page.locator("body")
        device.visit().enter("/local/bulls").guess(NEVER_DEALT)
        site.stop()
        page.goto("/slovoboy")
        device.expect_stand_in()

        # Pages name this module only through other modules' imports.
        with (source / "wordgames/static/js/lib/i18n.js").open("a") as script:
            script.write('document.body.dataset.release = "second";\n')
        network.set("drop", only="/asking.")
        network.asked.clear()
        site.start()
        expect(page.locator("h1")).to_have_text("СловоБой")
        expect(body).to_have_attribute("data-release", "second")
        eventually(lambda: times_asked(network, "/asking."))

        network.set("drop")
        device.enter("/local/bulls").guess("пишут")
        assert body.get_attribute("data-release") is None

        network.set("carry")
        second = re.search(r'/static/[^"]+/i18n\.[^"]+', page.request.get("/").text())[0]
        device.visit()
        eventually(lambda: second in device.cached()[f"{network.url}/offline/kept"])
        network.set("drop")
        device.enter("/local/bulls")
        expect(body).to_have_attribute("data-release", "second")
        expect(page.locator("#guesses .strokes")).to_have_count(2)
        device.find_secret()


def test_cleared_files_are_noticed_and_fetched_and_the_game_goes_on(device, network):
    page = device.page
    device.visit().enter("/local/bulls").guess(NEVER_DEALT)
    page.goto("/robots.txt")
    page.evaluate("caches.delete('offline')")
    network.set("drop")
    page.goto("/")
    expect(page.locator("body")).to_contain_text("Нет связи")

    network.set("carry")
    device.expect_told("удалил файлы")
    device.expect_offline("ready")
    network.set("drop")
    device.enter("/local/bulls").find_secret()
    expect(device.result).to_contain_text("за 2 попытки")


def test_lasting_storage_is_asked_for_and_cleared_games_are_noticed(device):
    page = device.page
    page.add_init_script("navigator.storage.persist = async () => self.hasAsked = true")
    device.enter("/local/bulls").guess(NEVER_DEALT)
    assert page.evaluate("self.hasAsked")
    eventually(lambda: page.evaluate("caches.has('local-witness')"))

    page.goto("/robots.txt")
    page.evaluate("localStorage.clear()")
    page.goto("/local/bulls")  # Which makes a new game before anything else looks.
    device.expect_told("удалил партии")


@pytest.mark.parametrize("fault", ["keep_silent", "show_hotel", "send_to_hotel"])
def test_a_false_network_opens_the_kept_site_which_notices_the_true_one(device, network, fault):
    page = device.visit().page
    before = device.cached()
    network.set(fault)

    page.goto("/")  # The silence lasts longer than a test waits.
    device.expect_stand_in()
    page.locator("a[href='/local/bulls']").tap()
    expect(page.locator("#entry")).to_be_visible()
    device.find_secret()
    page.goto("/")
    device.expect_stand_in()
    assert device.cached() == before

    network.set("carry")
    expect(page.locator(".home")).to_be_visible()
    await_sending(device)
    assert device.history() == ["bulls"]
    device.enter("/local/bulls")


def test_a_slow_page_is_waited_for_while_the_site_answers(device, network):
    page = device.visit().page
    network.set("hold", only="/puzzles")
    page.evaluate("setTimeout(() => location = '/puzzles')")
    eventually(lambda: "/robots.txt" in network.sizes)
    network.set("carry")
    expect(page.locator("h1")).to_contain_text("Задачи")


def test_the_home_page_notices_the_network_go_and_come(device):
    page = device.visit().page
    page.context.set_offline(True)
    device.expect_stand_in()
    page.context.set_offline(False)
    expect(page.locator(".home")).to_be_visible()


def test_the_days_word_never_opens_from_a_cache(device, network):
    page = device.visit().start("bulls", daily=True).page
    paths = (page.url, "/daily", "/")
    for path in paths:
        page.goto(path)
    network.set("drop")

    for path in paths:
        page.goto(path)
        device.expect_stand_in()
    assert device.game["id"] not in str(device.cached())


def test_both_lessons_lead_to_a_game_with_no_network(device, network):
    page = device.visit().page
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    network.set("drop")

    page.goto("/slovoboy/lesson")
    expect(page.locator(".cell").first).to_have_css("text-transform", "uppercase")
    for word in ("кот", "порт", "лес", "сок"):
        expect(page.locator("#lesson-steps p:visible")).to_contain_text(word.upper())
        device.play(word)
    page.get_by_role("link", name="Сыграть по-настоящему").tap()
    device.await_turn()

    device.enter("/local/bulls").guess(NEVER_DEALT)
    device.button("Как играть").tap()
    page.get_by_role("link", name="Урок на одну минуту").tap()
    page.wait_for_url("**/lesson?*")
    device.play("ручка")
    device.play("слива")
    for place in ("#guesses", "#guesses", "#guesses", "#picker", "#picker"):
        page.locator(f"{place} .hinted").tap()
    device.play("кучер")
    page.get_by_role("link", name="Вернуться к партии").tap()
    expect(page.locator("#guesses .strokes")).to_have_count(1)


def test_an_upload_whose_answer_is_lost_makes_one_game(device, network):
    network.set("lose_answer", only=UPLOAD)
    device.enter("/local/bulls").find_secret()
    eventually(lambda: times_asked(network, UPLOAD))
    eventually(device.history)
    expect(device.page.locator("#local-fate a")).to_have_count(0)

    network.set("carry")
    expect(device.page.locator("#local-fate a")).to_be_visible()
    assert device.history() == ["bulls"]


def test_two_tabs_of_a_stranger_that_upload_at_once_make_one_game(device, network):
    device.visit().store_finished()
    tabs = [device.page, device.page.context.new_page()]
    network.set("hold", only="/local/identity")
    for tab in tabs:
        tab.goto("/offline")
    eventually(lambda: times_asked(network, "/local/identity") == 2)

    network.set("carry")
    await_sending(device)
    assert device.history() == ["bulls"]


def test_a_refused_game_stays_and_the_others_go(device):
    device.page.goto("/robots.txt")
    for secret in ("кучер", "кот", "слива"):
        device.store_finished(secret)
    device.page.goto("/")

    device.expect_told("остаётся на этом устройстве")
    eventually(lambda: sum("url" in game for game in device.games()) == 2)
    assert [game["setup"] for game in device.games() if "url" not in game] == [{"secret": "кот"}]
    assert device.history() == ["bulls", "bulls"]


def test_a_game_that_the_site_fails_on_holds_no_other_back(device, network):
    device.page.goto("/robots.txt")
    for secret in ("кучер", "слива"):
        device.store_finished(secret)
    network.set("drop", only=device.games()[0]["id"])
    device.page.goto("/")
    eventually(lambda: any("url" in game for game in device.games()))


def test_games_wait_for_their_player_whoever_else_signs_in(device, network):
    page = device.sign_up("Пассажирка").visit().page
    assert "Пассажирка" not in str(device.cached())
    network.set("drop")
    device.enter("/local/bulls").find_secret()
    device.button("Ещё партию").tap()
    expect(page.locator("#entry")).to_be_visible()
    device.guess(NEVER_DEALT)

    page.context.clear_cookies()
    network.set("carry")
    device.expect_told("когда он снова войдёт")
    device.enter("/local/bulls")
    expect(page.locator("#guesses .strokes")).to_have_count(0)
    device.sign_up("Попутчик").enter("/local/bulls")
    expect(page.locator("#guesses .strokes")).to_have_count(0)
    device.find_secret()
    expect(page.locator("#local-fate a")).to_be_visible()
    assert device.history() == ["bulls"]

    page.context.clear_cookies()
    page.goto("/accounts/login/?next=/local/bulls")
    page.fill("[name=login]", "Пассажирка")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#guesses .strokes")).to_have_count(1)
    assert eventually(device.history) == ["bulls"]


def test_a_guest_who_signs_up_keeps_an_unfinished_game(device):
    device.enter("/local/bulls").find_secret()
    expect(device.page.locator("#local-fate a")).to_be_visible()
    device.enter("/local/bulls?again").guess(NEVER_DEALT)

    device.sign_up("Новенькая").enter("/local/bulls")

    expect(device.page.locator("#guesses .strokes")).to_have_count(1)


def test_play_on_a_page_that_has_outlived_the_site_leads_to_local_games(device, network):
    page = device.visit().page
    network.set("drop")
    page.locator("form[action='/play'] button").first.tap()
    expect(page.locator("h1")).to_have_text("Нет связи")

    network.set("carry")
    page.goto("/")
    page.locator("form[action='/play'] button").first.tap()
    page.wait_for_url("**/games/*")


def test_a_pupil_who_leaves_leaves_no_game_even_in_a_kept_page(device, network, new_page):
    teacher = Teacher(new_page(), "Вера Андреевна")
    page = come(device, teacher.code, "Саша").visit().page
    network.set("drop")
    tab = Device(page.context.new_page()).enter("/local/bulls")
    tab.guess(NEVER_DEALT)
    network.set("carry")

    page.goto("/bulls")
    page.locator(".menu summary").tap()
    device.button("Уйти с этого компьютера").tap()
    expect(tab.page.locator("#code")).to_be_visible()
    assert device.games() == []
    assert "Саша" not in str(device.cached())


def test_when_the_boards_run_out_they_come_round_again(device, network):
    page = device.visit().page
    [words] = [url for url in device.cached() if WORDS in url]
    boards = page.request.get(words).json()["boards"]
    network.set("drop")
    page.evaluate("(count) => localStorage.setItem('local-boards', count)", len(boards) - 1)

    device.enter("/local/slovoboy?level=1").enter("/local/slovoboy?level=2")
    assert {game["setup"]["letters"] for game in device.games()} == {boards[-1], boards[0]}


def test_at_a_plain_address_an_open_page_plays_on(browser, tmp_path):
    flags = [*QUIET, LIGHT, "--host-resolver-rules=MAP class.test 127.0.0.1", "--no-proxy-server"]
    with (
        Site(tmp_path, ALLOWED_HOSTS="class.test,127.0.0.1") as site,
        browser.browser_type.launch(executable_path=chromium(), args=flags) as plain,
    ):
        context = plain.new_context(base_url=f"http://class.test:{site.port}", locale="ru-RU")
        board, desk = Device(context.new_page()), Device(context.new_page())
        board.enter("/local/slovoboy").expect_offline("none")
        desk.enter("/local/bulls").expect_offline("none")
        assert not desk.page.evaluate("isSecureContext")
        site.stop()

        assert board.take_turn()
        expect(board.moves).to_have_count(2)
        desk.find_secret()

        site.start()
        expect(desk.page.locator("#local-fate a")).to_be_visible()
