import re

from playwright.sync_api import expect

from tests.browser.players import Player


def test_the_slovoboy_lesson_leads_to_the_base_and_then_to_a_game(new_page):
    player = Player(new_page(phone=True))
    page = player.page
    page.goto("/slovoboy/lesson")

    player.play("дом")
    expect(player.problem).to_contain_text("«кот»")
    page.keyboard.press("Escape")
    for word in ("кот", "порт", "лес", "сок"):
        expect(page.locator("#lesson-steps p:visible")).to_contain_text(word.upper())
        expect(page.locator(".hinted")).to_have_count(len(word))
        for letter in word:
            player.cell(letter).tap()
        expect(player.button("Подтвердить слово")).to_be_in_viewport(ratio=1)
        player.button("Подтвердить слово").tap()

    expect(player.cell("с")).to_have_accessible_name("С, ваша, база")
    player.button("Сыграть по-настоящему").tap()
    expect(page).to_have_url(re.compile("/games/"))
    expect(page.locator(".cell")).to_have_count(25)


def test_a_first_game_offers_the_lesson_which_teaches_the_notebook_and_leads_back(new_page):
    player = Player(new_page(phone=True)).start("bulls")
    page, game_url = player.page, player.page.url
    player.button("Как играть").tap()
    page.get_by_role("link", name="Урок на одну минуту").tap()
    expect(page.get_by_role("link", name="Пропустить")).to_have_attribute(
        "href", f"/games/{player.game['id']}"
    )

    player.play("ручка")
    player.play("слива")
    player.play("кучер")
    expect(player.problem).to_contain_text("Сначала сделайте заметку")
    page.keyboard.press("Escape")
    for place in ("#guesses", "#guesses", "#guesses", "#picker", "#picker"):
        page.locator(f"{place} .hinted").tap()
    expect(page.locator("#known")).to_have_text("ч")
    player.play("кучер")
    page.get_by_role("link", name="Вернуться к партии").tap()

    expect(page).to_have_url(game_url)
    expect(player.word).to_be_attached()
