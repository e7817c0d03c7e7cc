"""From a link in a chat to a daily habit, on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.players import BOARD, MARCH, Player

SHARED = "navigator.share = async ({text}) => { window.shared = text; }"


def phone(new_page):
    page = new_page(phone=True)
    page.add_init_script(SHARED)
    return Player(page)


def solve(site, player, *misses):
    page = player.page
    page.wait_for_url(re.compile("/games/"))
    secret = site.secret_of(page.url.rsplit("/", 1)[1])
    for number, word in enumerate([*(each for each in misses if each != secret), secret], 1):
        player.play(word)
        expect(page.locator("#guesses > li")).to_have_count(number)
    expect(player.result).to_be_visible()
    return number


def share(player, label):
    player.button(label).click()
    return player.page.wait_for_function("window.shared").json_value().split()[-1]


def row(page):
    return page.locator("#daily-scores li:has(b)")


def test_a_shared_result_leads_to_the_same_word_in_one_tap_and_both_see_both_scores(site, new_page):
    mother, granny = phone(new_page), phone(new_page)
    mother.page.goto("/")
    mother.button("Отгадать").click()
    hers = solve(site, mother, "шкафы", "ручка", "ветка", "сапог")
    expect(mother.page.locator("#daily-streak")).to_have_text("1")
    link = share(mother, "Поделиться результатом")

    granny.page.goto(link)
    expect(granny.button("Отгадать то же слово")).to_be_in_viewport(ratio=1)
    granny.button("Отгадать то же слово").click()
    assert solve(site, granny) == 1
    expect(row(granny.page)).to_have_text([re.compile(r"Вы\s+1"), re.compile(rf"Гость.*\s+{hers}")])
    mother.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(row(mother.page)).to_have_text([re.compile(r"Гость.*\s+1"), re.compile(rf"Вы\s+{hers}")])
    for part in ("#daily-streak", "#daily-next", "#daily-scores", "#daily-share"):
        expect(granny.page.locator(part)).to_be_in_viewport(ratio=1)


def test_one_step_makes_a_table_and_its_link_asks_a_name_once(site, new_page):
    father, son = phone(new_page), phone(new_page)
    father.page.goto("/daily")
    father.button("Играть").click()
    his = solve(site, father, "шкафы", "ручка")
    father.button("Напоминать каждый день").click()
    expect(father.page.locator("#daily-reminder")).to_contain_text("Напомним в 19:00")
    father.page.fill("#name", "Папа Коли")
    father.button("Получить ссылку для чата").click()
    link = share(father, "Поделиться")

    son.page.goto(link)
    son.page.fill("#name", "Коленька")
    son.button("Вступить и играть").click()
    solve(site, son)
    expect(row(son.page)).to_have_text([re.compile(r"Вы\s+1"), re.compile(rf"Папа Коли\s+{his}")])
    assert son.call("GET", "/me")["name"] == "Коленька"
    expect(father.page.locator(".week-leader b")).to_have_text("Коленька")

    son.start("slovoboy", level=1)
    son.page.goto("/")
    for play in son.page.locator(".quick-play button").all():
        expect(play).to_be_in_viewport(ratio=1)
    expect(row(son.page)).to_have_count(2)


def test_a_newcomers_clock_waits_until_they_are_ready(site, new_page):
    newcomer, inviter = phone(new_page), site.guest()
    other = newcomer.meet(inviter, turn_seconds=30, wait=True)
    with inviter.watch(newcomer.game) as socket:
        socket.until(lambda game: game.get("waiting_for") == [0])
        newcomer.page.click("#lesson-offer a")
        expect(newcomer.page.locator("#lesson-skip")).to_be_visible()
        assert (other.snapshot()["waiting_for"], other.snapshot()["ms_left"]) == ([0], None)
        newcomer.page.click("#lesson-skip")
        assert socket.until(lambda game: game.get("waiting_for") == [])["ms_left"] > 29_000

    hasty = phone(new_page)
    hasty.meet(inviter, turn_seconds=30, wait=True)
    with inviter.watch(hasty.game) as socket:
        hasty.button("Начать партию").click()
        assert socket.until(lambda game: game.get("waiting_for") == [])["ms_left"]


def test_a_first_win_is_celebrated_and_its_link_leads_to_the_same_opponent(site, new_page):
    winner, friend = phone(new_page), phone(new_page)
    winner.start("slovoboy", level=1, board=BOARD, seat=0, turn_seconds=0)
    game = winner.game["id"]
    site.shell(
        "from games.play import actions; from tests.support.games import cells\n"
        "from django.db import transaction\n"
        "with transaction.atomic():\n"
        f"  for turn, word in enumerate({MARCH!r}):\n"
        f"    over = actions.computer_move({game!r}, 0, 2 * turn, cells(word)).is_over\n"
        f"    over or actions.computer_move({game!r}, 1, 2 * turn + 1, {{'pass': True}})\n"
    )
    expect(winner.page.locator(".first-win")).to_be_in_viewport()
    onward, boast = (each.bounding_box() for each in winner.page.locator(".after-win button").all())
    assert boast["x"] > onward["x"] + onward["width"]
    expect(winner.page.locator("#result-uncounted")).not_to_contain_text("гост")
    friend.page.goto(share(winner, "Поделиться"))
    with friend.page.expect_navigation():
        friend.button("Тоже сыграть").click()
    assert (friend.snapshot()["opponent"], friend.snapshot()["seat"] is None) == (
        "first-grader",
        False,
    )
