from playwright.sync_api import expect

from games.dictionary.actions import EDITORS_GROUP

# The letters of «бырзяк» are all within seat 0's reach.
BOARD = "дмачй" + "желиг" + "пуньш" + "сотвк" + "бырзя"
MAKE_EDITOR = f"""
from django.contrib.auth.models import Group
from accounts.models import User
editor = User.objects.create_user("Словарник", password="correct horse", is_staff=True)
editor.groups.add(Group.objects.get(name="{EDITORS_GROUP}"))
"""


def test_a_refused_word_is_reported_accepted_and_played_in_the_same_game(site, new_page):
    site.shell(MAKE_EDITOR)
    opponent = site.guest()
    challenge = opponent.post("/challenges", kind="slovoboy", board=BOARD, seat=1, turn_seconds=0)
    player = new_page()
    player.goto(challenge["url"])
    player.get_by_role("button", name="Принять").click()
    player.locator("#word").focus()
    player.keyboard.type("бырзяк")
    player.keyboard.press("Enter")
    expect(player.locator("#problem")).to_contain_text("«Бырзяк» — такого слова нет")
    player.get_by_role("button", name="Такое слово есть!").click()
    expect(player.locator("#problem")).to_contain_text("Отправлено")

    editor = new_page()
    editor.goto("/admin/dictionary/report/")
    editor.locator("[name=username], [name=login]").fill("Словарник")
    editor.locator("[name=password]").fill("correct horse")
    editor.keyboard.press("Enter")
    editor.get_by_role("row").filter(has_text="бырзяк").get_by_role(
        "button", name="Принять"
    ).click()
    expect(editor.locator(".messagelist")).to_contain_text("добавлено 1 слово: бырзяк")

    player.locator("#word").press("Enter")
    expect(player.locator("#moves")).to_contain_text("бырзяк")

    editor.get_by_role("link", name="Посмотреть или отменить").click()
    editor.get_by_role("button", name="Отменить это изменение").click()
    expect(editor.locator(".messagelist")).to_contain_text("отменено")
    assert not opponent.get("/words/бырзяк")["noun"]
    player.reload()
    expect(player.locator("#moves")).to_contain_text("бырзяк")
