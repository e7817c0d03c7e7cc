from playwright.sync_api import expect

from tests.browser.players import Player


def test_an_inviter_gives_a_name_and_a_pace_and_the_friend_sees_both(new_page):
    inviter, friend = Player(new_page(phone=True)), new_page(phone=True)
    link = inviter.become_guest().call("POST", "/challenges", kind="slovoboy", wait=True)["url"]
    page, copy = inviter.page, inviter.page.locator("[data-copy]")
    page.goto(link)
    expect(copy).to_be_in_viewport(ratio=1)
    page.get_by_label("Ваше имя").fill("<Тётя>")
    page.locator("#link").tap()
    expect(page.get_by_label("Ваше имя")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Ваше имя").fill("Тётя Зина из Костромы")
    with page.expect_response("**/name"):
        copy.tap()

    friend.goto(link)
    expect(friend.locator("h1")).to_contain_text("Тётя Зина из Костромы приглашает")
    expect(friend.get_by_text("Сейчас: 90 секунд")).to_be_visible()
    page.get_by_role("button", name="Не спеша").tap()
    expect(friend.get_by_text("Не спеша: 1 день")).to_be_visible()
    expect(page.locator("#link")).to_have_value(link)
    expect(friend.get_by_role("button", name="Принять и играть")).to_be_in_viewport(ratio=1)


def test_a_rematch_is_shown_only_while_it_can_be_had(new_page, site):
    player, rival = Player(new_page(phone=True)), site.member("Неуживчивый")
    player.meet(rival)
    game, rematch = f"/games/{player.game['id']}", player.page.locator("#rematch")
    player.call("POST", f"{game}/resign")
    player.call("PUT", "/blocks/Неуживчивый")
    player.page.reload()
    expect(player.result).to_be_visible()
    expect(rematch).to_be_hidden()
    player.call("DELETE", "/blocks/Неуживчивый")
    rival.post(f"{game}/rematch")
    expect(rematch).to_be_visible()
