"""A teacher at a desktop and her pupils at phones, from an empty site to the table of results."""

import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.support.programs import eventually

GAME, TOURNAMENT = re.compile(r"/games/\w+$"), re.compile(r"/tournaments/\w{12}$")
NAMES = ["Аня", "Боря", "Вера"]
WRONG_NAMES = re.compile("Аноним|Ученик|Школьник|Гость-")


class Teacher(Player):
    def __init__(self, page, name):
        super().__init__(page)
        self.sign_up(name)
        page.on("dialog", lambda question: question.accept())
        page.goto("/clubs")
        page.fill("#title", "5 «Б»")
        page.check("[name=is_class]")
        self.button("Основать клуб").click()
        self.code, self.club = page.locator("p.code").inner_text(), page.url
        self.path = f"/clubs/{self.club[-12:]}"

    def follow(self, link):
        self.page.goto(self.club)
        self.page.get_by_role("link", name=link).first.click()

    def card_of(self, name):
        items = self.call("GET", f"{self.path}/cards")["items"]
        return next(each for each in items if each["name"] == name)

    def await_here(self, *names):
        eventually(lambda: set(names) <= set(self.call("GET", self.path)["here"]))


def type_code(pupil, code):
    pupil.page.goto("/join")
    pupil.page.fill("#code", code.lower())
    pupil.button("Дальше").click()


def come(pupil, code, name):
    type_code(pupil, code)
    pupil.page.fill("#name", name)
    pupil.button("Вступить").click()
    expect(pupil.page.locator("#members")).to_contain_text(name)
    return pupil


def secret_at(site, pupil):
    pupil.arrive(GAME)
    return site.secret_of(pupil.page.url.rsplit("/", 1)[1])


def assert_names_right(person, *names):
    body = person.page.locator("body")
    for name in names:
        expect(body).to_contain_text(name, use_inner_text=True)
    assert not WRONG_NAMES.search(body.inner_text() + person.page.title())


def play_arena(site, teacher, pupils):
    """Nobody touches the menu, and nobody waits on the tournament's page."""
    anya, borya, vera = pupils
    teacher.follow("Арена")
    teacher.page.select_option("[name=kind]", "bulls-duel")
    teacher.page.select_option("[name=turn_seconds]", "180")
    teacher.button("Создать турнир").click()
    vera.page.goto("about:blank")
    anya.button("Участвовать").click()
    expect(anya.page.get_by_text("Вы записаны")).to_be_visible()
    anya.page.goto("/")
    borya.page.goto("/bulls/lesson")
    eventually(lambda: "Вера" not in teacher.call("GET", teacher.path)["here"])
    teacher.page.get_by_role("link", name="Для проектора").click()
    teacher.button("Записать всех, кто здесь").click()
    expect(teacher.page.locator("#standings tr")).to_have_count(2)
    expect(teacher.page.locator("p.code")).to_have_text(teacher.code)
    teacher.button("Начать сейчас").click()

    secret = secret_at(site, anya)
    borya.arrive(anya.page.url)
    vera.page.goto("/")
    vera.button("Участвовать").click()
    expect(teacher.page.locator("#boards a")).to_have_count(1)
    for person in (anya, borya, teacher):
        assert_names_right(person, "Аня", "Боря")
    for pupil in sorted((anya, borya), key=lambda each: each.snapshot()["seat"]):
        pupil.await_turn()
        pupil.play(secret if pupil is anya else "столы")
    vera.arrive(GAME)
    rival = min(each["name"] for each in vera.snapshot()["players"])
    pupils[NAMES.index(rival)].arrive(vera.page.url)
    assert secret not in teacher.page.content()
    teacher.button("Завершить").click()
    expect(teacher.page.locator("#podium .step-1")).to_have_text("Аня1")
    for pupil in pupils:
        pupil.arrive(TOURNAMENT)
        assert_names_right(pupil, *NAMES)


def do_homework(site, teacher, anya, borya):
    teacher.follow("Марафон")
    teacher.page.fill("[name=secrets]", "Урок 5\n1. кучер\n2. кот\n3. бухта")
    teacher.button("Создать турнир").click()
    expect(teacher.page.locator("#preview li", has_text="кот")).to_contain_text("восьми")
    expect(teacher.page.locator("#preview li", has_text="Урок")).to_contain_text("заголовок")
    teacher.button("Создать: 2 слова").click()
    teacher.button("Начать сейчас").click()
    expect(teacher.button("Завершить")).to_be_visible()

    anya.page.goto("/")
    anya.button("Участвовать").click()
    for _word in range(2):
        secret, url = secret_at(site, anya), anya.page.url
        anya.play(secret)
        anya.page.get_by_role("link", name="Следующее слово").click()
        anya.page.wait_for_url(lambda now, url=url: now != url and "#" not in now)
    expect(anya.page.get_by_text("Вы сыграли все слова")).to_be_visible()

    borya.page.goto(teacher.club)
    borya.button("Участвовать").click()
    missed = secret_at(site, borya)
    borya.play("бувта")
    expect(borya.problem).to_be_visible()
    borya.call("POST", f"/games/{borya.snapshot()['id']}/resign")
    expect(borya.page.locator("#secret")).to_contain_text("Слово скрыто")
    return missed


def test_a_class_from_joining_to_the_table_of_who_has_done_what(new_page, site, tmp_path):
    teacher = Teacher(new_page(), "Мария Ивановна")
    teacher.page.get_by_role("link", name="Для проектора").click()
    pupils = anya, borya, _vera = [
        come(Player(new_page(phone=True)), teacher.code, n) for n in NAMES
    ]
    expect(teacher.page.locator("#names li")).to_have_text(NAMES)
    play_arena(site, teacher, pupils)
    missed = do_homework(site, teacher, anya, borya)

    teacher.follow("Изменить: Аня")
    teacher.button("Выдать новую карточку").click()
    expect(anya.page.locator("#code")).to_be_visible()
    type_code(anya, teacher.page.locator(".cards li:has(:checked) .code").inner_text())
    assert_names_right(anya, "Играть здесь под именем Аня?")
    anya.button("Открыть мои партии").click()
    expect(anya.page.get_by_text("Сделано")).to_be_visible()

    borya.page.goto(teacher.club)
    teacher.follow("Изменить: Боря")
    teacher.button("Исключить из клуба").click()
    expect(borya.page.get_by_text("Ваши партии остаются у вас")).to_be_visible()
    teacher.button("Вернуть: Боря").click()
    expect(teacher.page.locator("#members")).to_contain_text("Боря")
    borya.page.reload()
    assert_names_right(borya, *NAMES)

    teacher.follow("Кто что сделал")
    assert_names_right(teacher, *NAMES, "Сделано: отгадано 2 из 2", "Не начато", missed, "бувта")
    with teacher.page.expect_download() as started:
        teacher.page.get_by_role("link", name="Excel").click()
    started.value.save_as(tmp_path / "table.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "table.xlsx").active.values)
    assert [(row[0], *row[4:]) for row in rows[1:]] == [
        ("Аня", None, None, "Сделано: отгадано 2 из 2", "Побед: 1 из 1"),
        ("Боря", missed, "бувта", "Начато: сыграно 1 из 2", "Побед: 0 из 1"),
        ("Вера", None, None, "Не начато", "—"),
    ]


@pytest.mark.parametrize("way", ["typed", "scanned"])
def test_after_leaving_nothing_of_a_pupil_is_behind_back_in_a_tab_or_stored(new_page, site, way):
    teacher, computer = Teacher(new_page(), f"Анна Петровна {way}"), Player(new_page())
    come(Player(new_page(phone=True)), teacher.code, "Саша")
    card, page, shown = teacher.card_of("Саша"), computer.page, []
    page.on("framenavigated", lambda frame: shown.append(frame.url))
    type_code(computer, card["code"]) if way == "typed" else page.goto(card["url"])
    computer.button("Открыть мои партии").click()
    expect(page.locator(".site-account")).to_have_text("Саша")
    game = computer.start("bulls").game["id"]
    computer.type("сто")
    other_tab = Player(page.context.new_page()).open(computer.game)
    page.goto("/bulls")
    assert game in str(page.context.storage_state())

    computer.button("Уйти с этого компьютера").click()
    for each in (page, other_tab.page):
        expect(each.locator("#code")).to_be_visible()
        each.wait_for_load_state()  # The form may be drawn before the page's scripts have run.
        assert each.evaluate("[localStorage.length, sessionStorage.length]") == [0, 0]
    session = page.context.new_cdp_session(page)
    entries = session.send("Page.getNavigationHistory")["entries"]
    for entry in reversed(entries[1:-1]):
        with page.expect_navigation(url="**/join"):
            session.send("Page.navigateToHistoryEntry", {"entryId": entry["id"]})
        expect(page.locator("#code")).to_have_value("")
        assert "Саша" not in page.content()
    assert page.request.get("/api/v1/me").status == 401
    assert card["code"] not in str(shown).upper() + site.log.upper()


def test_pairing_takes_a_pupil_from_any_page_and_the_board_follows_a_rename(new_page):
    teacher = Teacher(new_page(), "Ольга Сергеевна")
    sasha, masha = (come(Player(new_page(phone=True)), teacher.code, n) for n in ("Саша", "Маша"))
    sasha.start("bulls")
    teacher.await_here("Саша", "Маша")
    teacher.button("Разбить на пары всех, кто здесь").click()
    masha.arrive(GAME)
    sasha.arrive(masha.page.url)
    teacher.call("PUT", f"{teacher.path}/members/Саша", name="Шура")
    assert_names_right(masha, "Шура", "Маша")
    teacher.call("DELETE", f"{teacher.path}/members/Маша")
    expect(masha.page.locator("#far-seat")).to_contain_text("Ученик")


@pytest.mark.parametrize("then", ["stays", "goes on"])
def test_a_pupil_whose_way_into_a_game_is_cut_off_still_gets_there(new_page, then):
    teacher = Teacher(new_page(), f"Вера Андреевна {then}")
    sasha, masha = (come(Player(new_page(phone=True)), teacher.code, n) for n in ("Саша", "Маша"))
    teacher.await_here("Саша", "Маша")
    sasha.page.route(GAME, lambda route: route.abort("aborted"), times=1)
    with sasha.page.expect_event("requestfailed", lambda request: GAME.search(request.url)):
        teacher.button("Разбить на пары всех, кто здесь").click()

    if then == "goes on":
        sasha.page.goto("/bulls/lesson", wait_until="commit")

    masha.arrive(GAME)
    sasha.arrive(masha.page.url)


def test_thirty_names_fit_a_small_projector(new_page, site):
    teacher = Teacher(new_page(viewport={"width": 1024, "height": 768}), "Нина Павловна")
    terms = {"name": "Арена", "format": "arena", "kind": "slovoboy", "club": teacher.club[-12:]}
    held = "/tournaments/" + teacher.call("POST", "/tournaments", **terms)["id"]
    for number in range(30):
        pupil = site.guest()
        name = f"Елизавета Орлова {number}" if number else "Александра Константинопольская"
        pupil.post("/clubs/join", code=teacher.code, name=name)
        pupil.post(f"{held}/join")
    for page, names in ((teacher.path, "#names li"), (held, "#standings th")):
        teacher.page.goto(f"{page}/projector")
        expect(teacher.page.locator(names)).to_have_count(30)
        measured = teacher.page.locator(names).evaluate_all("""all => all.map((each) => [
            each.getBoundingClientRect().bottom, each.scrollWidth - each.clientWidth,
            parseFloat(getComputedStyle(each).fontSize)])""")
        bottoms, cut_off, sizes = zip(*measured, strict=True)
        assert (max(bottoms) <= 768, max(cut_off), sorted(sizes)[1] >= 22) == (True, 0, True), page
