"""What holds for every game's page: it fits, it is light, and anybody can use it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.players import BYSTANDING, MARCH, Player

MOST_BYTES = 100_000
GUESSES = ["бухты", "шпиль", "вагон", "зебры", "южный", "щенка", "фильм", "метод", "ручка", "слива"]


def inspect(page):
    """Checks the page as it stands, in both themes, and at the narrowest width."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.set_viewport_size(size)


def expect_on_first_screen(page, *selectors):
    page.evaluate("scrollTo(0, 0)")
    for selector in selectors:
        expect(page.locator(selector).last).to_be_in_viewport(ratio=0.99)


@pytest.fixture
def player(new_page):
    page = new_page(phone=True)
    errors = []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield Player(page)
    assert errors == []


def test_slovoboy_fits_a_phone_and_passes_axe(site, player):
    opponent = player.meet(site.member("Ж" * 20))
    for word, reply in zip(MARCH, BYSTANDING, strict=False):
        player.await_turn()
        player.play(word)
        opponent.play(reply)
    player.await_turn()
    player.play("дома")
    expect(player.problem).to_contain_text("не начальная форма")

    expect_on_first_screen(player.page, "#board", "#entry", "#problem", "#pass", "#far-seat")
    inspect(player.page)

    player.page.keyboard.press("Escape")
    player.play("сок")
    player.button("Разбор").tap()
    expect(player.page.locator(".graph")).to_be_visible()
    inspect(player.page)


def test_a_long_duel_fits_a_phone_and_passes_axe(site, player):
    opponent = player.meet(site.member("Щ" * 20), "bulls-duel")
    page, secret = player.page, site.secret_of(player.game["id"])
    for word in [word for word in GUESSES if word != secret]:
        player.await_turn()
        player.play(word)
        opponent.move({"word": word})
    player.await_turn()
    letters = page.locator("#guesses li").last.locator("button")
    for index in (0, 1, 1, 2, 2):
        letters.nth(index).tap()
    player.button("Открыть блокнот").tap()
    for index in (0, 6, 6):
        page.locator("#picker button").nth(index).tap()

    expect_on_first_screen(
        page, "#guesses li", "#rival-guesses li", "#known", "#entry", "#keyboard", ".clock"
    )
    strip = page.locator("#rival-guesses").bounding_box()
    newest = page.locator("#rival-guesses li").last.bounding_box()
    assert newest["x"] + newest["width"] + 1 <= strip["x"] + strip["width"], "its outline is cut"
    inspect(page)

    opponent.post("resign")
    player.button("Разбор").tap()
    expect(page.locator(".meters").first).to_be_visible()
    inspect(page)


@pytest.mark.parametrize("path", ["/slovoboy/lesson", "/bulls/lesson", "/bulls/solver"])
def test_lessons_and_the_solver_pass_axe(player, path):
    player.page.goto(path)
    expect(player.page.locator(".tile:visible").first).to_be_visible()
    inspect(player.page)


def test_slovoboy_is_played_by_keyboard_and_spoken(site, new_page):
    player = Player(new_page())
    opponent = player.meet(site.guest())
    page, focused = player.page, player.page.locator(":focus")
    board, moves = page.locator("#board").bounding_box(), page.locator("#moves").bounding_box()
    assert moves["x"] > board["x"] + board["width"]

    for key, name in [
        ("Shift+Tab", "Стереть последнюю букву"),
        ("Shift+Tab", "Д, ваша, база"),
        ("Space", "Д, ваша, база"),
        ("ArrowUp", "З, нейтральная"),
        ("ArrowUp", "П, нейтральная, недоступна"),
        ("ArrowRight", "Я, нейтральная, недоступна"),
        ("ArrowDown", "К, нейтральная"),
        ("ArrowRight", "О, нейтральная"),
        ("Enter", "О, нейтральная"),
        ("KeyV", "Ваше слово"),
    ]:
        page.keyboard.press(key)
        expect(focused).to_have_accessible_name(name)
    expect(page.get_by_role("button", pressed=True, name=",")).to_have_text(list("одм"))
    page.keyboard.press("Enter")
    opponent.play("лес")

    expect(page.get_by_role("log")).to_contain_text(": лес.Ваш ход")
    expect(player.cell("л")).to_have_accessible_name("Л, соперника, недоступна")


def test_the_notebook_is_kept_by_keyboard(new_page):
    player = Player(new_page()).start("bulls")
    player.play("бухты")
    expect(player.moves).to_have_count(1)
    player.page.locator("#guesses [tabindex='0']").focus()

    for key in ("ArrowRight", "Enter", "Enter", "Tab", "End", "Space", "Space"):
        player.page.keyboard.press(key)

    expect(player.page.locator(":focus")).to_have_accessible_name("У на месте 5, точное место")


@pytest.mark.parametrize("terms", [{"kind": "slovoboy", "level": 1}, {"kind": "bulls"}])
def test_a_first_load_is_light_and_asks_for_every_script_at_once(site, new_page, terms):
    page, requests = new_page(), []
    page.on("request", lambda request: requests.append(request))
    Player(page).start(**terms)

    sizes = [request.sizes() for request in list(requests) if request.resource_type != "font"]
    weight = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    urls = {request.url for request in requests}
    named = page.locator("script, link").evaluate_all("(all) => all.map((e) => e.src ?? e.href)")

    assert weight < MOST_BYTES
    assert all(url.startswith(site.url) for url in urls)
    assert {url for url in urls if "/js/play/" in url} <= set(named)


def test_the_computer_and_a_deleted_player_are_named_in_the_readers_language(site, new_page):
    player = Player(new_page(locale="en-US")).start("bulls-duel", level=1, seat=1)
    far_seat = player.page.locator("#far-seat")
    expect(player.moves).to_have_count(1)
    expect(far_seat).to_contain_text("Computer")
    assert "Компьютер" not in player.page.locator("main").text_content()

    leaver = site.member("Переводчик")
    word = leaver.post("/challenges", kind="bulls", secret="ручка")
    set_game = player.accept(word).game
    player.meet(leaver)
    expect(far_seat).to_contain_text("Переводчик")
    site.shell(
        "from games.account_management.actions.players import delete;"
        "delete(User.objects.named('Переводчик').get())"
    )
    player.page.reload()
    expect(far_seat).to_contain_text("Anonymous")
    expect(player.open(set_game).page.get_by_text("Word set by Anonymous")).to_be_visible()


def test_on_a_desktop_the_words_stay_in_sight_beside_the_review(site, new_page):
    player = Player(new_page())
    opponent = player.meet(site.guest())
    for word, reply in zip(MARCH, BYSTANDING, strict=False):
        player.await_turn()
        player.play(word)
        opponent.play(reply)
    player.await_turn()
    player.play("сок")
    player.button("Разбор").click()

    expect_on_first_screen(player.page, ".graph", "#moves", "#moves [aria-current]", "#near-seat")


COVERED = """async (text) => {
  const { toast } = await import(
    performance.getEntries().find(({ name }) => name.includes("/ui/toast.")).name
  );
  toast(text);
  const own = document.querySelector(".toasts p").getBoundingClientRect();
  if (own.top < 0 || own.bottom > innerHeight) return ["It is off the screen"];
  const points = [];
  for (let x = own.left + 1; x < own.right; x += 4) {
    for (let y = own.top + 1; y < own.bottom; y += 4) points.push(document.elementFromPoint(x, y));
  }
  const covered = points.map((each) => each.closest("a, button, input, #board, .clock"));
  return [...new Set(covered)].filter(Boolean).map((each) => each.outerHTML.slice(0, 80));
}"""


@pytest.mark.parametrize("kind", ["slovoboy", "bulls-duel"])
def test_a_toast_covers_no_control_board_or_clock(site, player, kind):
    def expect_clear():
        for width, height in ((740, 360), (360, 640)):
            player.page.set_viewport_size({"width": width, "height": height})
            for text in ("Скопировано", "Настройка не сохранена. Нет связи с сайтом. " * 2):
                assert player.page.evaluate(COVERED, text) == []

    opponent = player.meet(site.guest(), kind)
    player.await_turn()
    expect_clear()
    opponent.post("resign")
    expect(player.result).to_be_visible()
    expect_clear()


def test_the_solver_is_legible_while_it_thinks(player):
    player.page.goto("/bulls/solver")
    expect(player.page.locator("#guess .tile").first).to_be_visible()
    player.page.route("**/api/v1/**", lambda route: None)
    player.button("Ответить").click()
    expect(player.page.locator("#solver[aria-busy]")).to_be_visible()
    inspect(player.page)


def test_the_lobby_names_the_computers_opponent(player):
    player.start("slovoboy", level=5, seat=0).page.goto("/lobby")
    expect(player.page.locator("#own-games li b").first).to_have_text("Академик")
