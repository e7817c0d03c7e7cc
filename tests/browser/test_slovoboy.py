"""СловоБой at the board."""

import re

from playwright.sync_api import expect

from tests.browser.players import BOARD, BYSTANDING, MARCH, Player, cells


def has_class(name):
    return re.compile(rf"\b{name}\b")


def test_two_browsers_sign_up_meet_by_link_and_play_to_the_base(new_page):
    first = Player(new_page()).sign_up("Захватчица")
    second = Player(new_page(phone=True)).sign_up("Защитник")
    challenge = first.call("POST", "/challenges", kind="slovoboy", seat=0, board=BOARD)
    first.page.goto(challenge["url"])
    second.page.goto(first.page.locator("#link").input_value())
    second.button("Принять и играть").tap()

    for player, base, far in [(first, "дмачй", "бусын"), (second, "нысуб", "йчамд")]:
        rows = player.page.locator("#board > div")
        expect(rows.last.locator(".own")).to_have_text(list(base))
        expect(rows.first.locator(".opponent")).to_have_text(list(far))
        expect(player.page.locator(".cell.locked")).to_have_count(15)

    for word, reply in zip(MARCH, BYSTANDING, strict=False):
        first.await_turn()
        first.play(word)
        second.await_turn()
        expect(second.page.locator(".last")).to_have_count(len(word))
        if word == "лес":
            expect(second.page.locator(".cell.threatened")).to_have_text("с")
            expect(first.page.locator(".cell.winning")).to_have_text("с")
            expect(first.page.locator(".cell.threatened")).to_have_count(0)
            expect(second.status).to_contain_text("база под угрозой")
        for letter in reply:
            second.cell(letter).tap()
        second.button("Подтвердить слово").tap()
    first.await_turn()
    first.play(MARCH[-1])

    expect(first.result).to_contain_text("Вы победили!")
    expect(second.result).to_contain_text("Ваша база захвачена.")
    expect(second.button("Реванш")).to_be_in_viewport(ratio=1)

    first.button("Реванш").click()
    second.button("Принять реванш").tap()
    second.await_turn()
    expect(first.status).to_have_text("Ход соперника")
    assert first.page.url == second.page.url


def test_a_guest_plays_the_computer_to_the_end(new_page):
    player = Player(new_page()).start("slovoboy", level=3, seat=0, board=BOARD)
    player.play("кот")
    expect(player.moves).to_have_count(2)
    answer = player.snapshot()["view"]["moves"][1]
    expect(player.page.locator(".last")).to_have_count(len(answer["cells"]))

    while not player.result.is_visible():
        player.button("Пропустить ход").click()
        player.button("Пропустить").click()
        player.page.wait_for_function(
            "() => document.title.includes('Ваш ход') || !document.getElementById('result').hidden"
        )

    expect(player.result).to_contain_text(re.compile("Вы проиграли|Ничья"))
    expect(player.result.get_by_role("link", name="Зарегистрируйтесь")).to_be_visible()
    player.button("Реванш").click()
    expect(player.result).to_be_hidden()
    assert player.snapshot()["seat"] == 1


def test_typing_previews_the_best_cells_and_a_twin_swaps(site, new_page):
    player = Player(new_page())
    player.meet(site.guest(), board=BOARD.replace("з", "м"))
    chosen = player.page.locator("[data-order='1']")

    player.type("мак")
    expect(chosen).to_have_attribute("data-cell", "15")
    expect(chosen).to_have_class(has_class("own"))
    player.page.locator("[data-cell='21']").click()
    expect(chosen).to_have_attribute("data-cell", "21")
    expect(player.cell("з")).to_have_class(has_class("neutral"))

    player.cell("б").click(force=True)
    expect(player.problem).to_contain_text("далеко")
    player.page.keyboard.press("Enter")
    expect(player.moves).to_have_count(1)
    assert player.snapshot()["view"]["moves"][0]["cells"] == [21, 22, 16]


def test_a_word_can_be_readied_during_the_opponents_turn(site, new_page):
    player = Player(new_page())
    opponent = player.meet(site.guest(), seat=1)

    player.play("лес")
    expect(player.problem).to_contain_text("Дождитесь своего хода")
    opponent.play("кот")
    player.await_turn()
    expect(player.problem).to_be_empty()
    player.page.keyboard.press("Enter")

    expect(player.moves).to_contain_text(["кот", "лес"])


def test_resigning_asks_first_and_a_spectator_only_watches(site, new_page):
    player = Player(new_page())
    opponent = player.meet(site.guest())
    spectator = Player(new_page()).open(player.game)

    player.play("кот")
    opponent.move({"pass": True})
    expect(spectator.moves).to_contain_text(["кот", "пропуск хода"])
    expect(spectator.word).to_be_hidden()
    expect(spectator.button("Сдаться")).to_be_hidden()

    player.button("Сдаться").click()
    player.button("Играть дальше").click()
    assert player.snapshot()["outcome"] is None
    player.button("Сдаться").click()
    player.page.get_by_role("dialog").get_by_role("button", name="Сдаться").click()

    expect(player.result).to_contain_text("Вы сдались.")
    expect(spectator.result).to_contain_text(f"Побеждает {player.game['players'][1]['name']}")


def test_a_finished_game_is_replayed_and_reviewed(site, new_page):
    first, second = site.guest(), site.guest()
    game = first.invite(second, kind="slovoboy", seat=0, board=BOARD)
    for word, reply in zip([*MARCH[:4], "дом"], [*BYSTANDING, None], strict=True):
        game = second.move(first.move(game, cells(word)), cells(reply) if reply else {"pass": True})
    first.move(game, cells("сок"))
    visitor = Player(new_page()).open(game)
    page, own = visitor.page, visitor.page.locator(".cell.own")

    assert game["players"][0]["name"] in page.get_attribute("[property='og:title']", "content")
    visitor.button("В начало").click()
    expect(own).to_have_count(5)
    page.keyboard.press("ArrowRight")
    expect(own).to_have_count(8)

    expect(page.locator(".graph")).to_be_visible()
    expect(visitor.moves.nth(8)).to_contain_text("Упущена победа")
    page.locator("#review").get_by_role("button", name="Упущена победа").click()
    expect(page.locator("#replay-step")).to_have_text("9 / 11")
    expect(visitor.cell("с")).to_have_class(has_class("neutral"))
    page.locator("#better").click()
    expect(visitor.cell("с")).to_have_class(has_class("own"))
