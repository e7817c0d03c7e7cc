from playwright.sync_api import expect

from games.dictionary.actions import EDITORS_GROUP
from tests.browser.players import PASSWORD, Player
from tests.support.programs import eventually

MAKE_EDITOR = f"""
from django.contrib.auth.models import Group
from accounts.models import User
editor = User.objects.create_user("Словарник", password="{PASSWORD}", is_staff=True)
editor.groups.add(Group.objects.get(name="{EDITORS_GROUP}"))
"""


def test_a_refused_word_is_reported_accepted_and_played_in_the_same_game(site, new_page):
    site.shell(MAKE_EDITOR)
    player = Player(new_page())
    player.meet(site.guest(), turn_seconds=0)
    player.play("змотка")
    expect(player.problem).to_contain_text("«Змотка» — такого слова нет")
    expect(player.word).to_have_value("змотка")
    expect(player.page.locator(".cell.own:not([data-order])")).to_have_text(list("дчй"))
    player.button("Такое слово есть!").click()
    expect(player.problem).to_contain_text("Отправлено")

    editor = new_page()
    editor.goto("/admin/dictionary/report/")
    editor.locator("[name=username], [name=login]").fill("Словарник")
    editor.locator("[name=password]").fill(PASSWORD)
    editor.keyboard.press("Enter")
    editor.get_by_role("row").filter(has_text="змотка").get_by_role(
        "button", name="Принять"
    ).click()
    expect(editor.locator(".messagelist")).to_contain_text("добавлено 1 слово: змотка")

    expect(player.problem).to_have_text("Слово «змотка» теперь есть в словаре.")
    player.page.keyboard.press("Enter")
    expect(player.moves).to_contain_text(["змотка"])
    player.button("Пожаловаться на слово «змотка»").click()
    expect(player.page.get_by_role("dialog")).to_contain_text("«змотка»?")
    player.button("Отмена").click()
    player.button("Пожаловаться на слово «змотка»").click()
    with player.page.expect_response("**/reports") as answer:
        player.button("Пожаловаться").click()
    assert (answer.value.status, answer.value.request.post_data_json["verdict"]) == (204, "bad")

    editor.get_by_role("link", name="Посмотреть или отменить").click()
    editor.get_by_role("button", name="Отменить это изменение").click()
    expect(editor.locator(".messagelist")).to_contain_text("отменено")
    eventually(lambda: not player.call("GET", "/words/змотка")["noun"])
    player.page.reload()
    expect(player.moves).to_contain_text(["змотка"])
