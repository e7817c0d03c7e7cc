"""A game's page while the game waits for somebody, and after they have gone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import BOARD, Player
from tests.support.programs import eventually

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
STOPPED = re.compile("stopped")


@pytest.fixture
def player(new_page):
    return Player(new_page(phone=True))


def test_a_computer_games_clock_stands_while_the_player_is_away(player):
    player.start("slovoboy", level=1, seat=0, board=BOARD, turn_seconds=600, wait=True)
    page, clock = player.page, player.page.locator("#near-seat .clock")

    def ms_left():
        return player.call("GET", f"/games/{player.game['id']}")["ms_left"]

    expect(clock).to_have_class(STOPPED)
    player.play("кот")
    expect(player.moves).to_have_count(2)
    expect(clock).not_to_have_class(STOPPED)

    page.evaluate(SET_HIDDEN, True)
    eventually(lambda: ms_left() is None)
    page.evaluate(SET_HIDDEN, False)
    eventually(ms_left)
    page.goto("/robots.txt")
    eventually(lambda: ms_left() is None)

    player.open(player.game)
    expect(clock).not_to_have_class(STOPPED)
    player.play("дом")
    expect(player.moves.nth(2)).to_contain_text("дом")


def test_a_player_sees_who_is_awaited_and_can_call_the_game_off(site, player):
    player.meet(site.member("Опоздавшая"), wait=True)
    player.button("Начать партию").tap()
    expect(player.page.locator("#caution")).to_contain_text("Опоздавшая ещё не в игре")

    player.button("Отменить партию").tap()
    player.page.get_by_role("dialog").get_by_role("button", name="Отменить партию").tap()

    expect(player.result).to_contain_text("Партия отменена")
    expect(player.button("Разбор")).to_be_hidden()


def test_a_rematch_offer_is_withdrawn_or_lapses_with_its_author(site, player, new_page):
    other = Player(new_page()).become_guest()
    player.accept(other.call("POST", "/challenges", kind="slovoboy"))
    other.open(player.game).call("POST", f"/games/{player.game['id']}/resign")

    player.button("Реванш").tap()
    expect(other.button("Принять реванш")).to_be_visible()
    player.button("Отозвать").tap()
    expect(other.button("Реванш")).to_be_visible()

    player.button("Реванш").tap()
    expect(other.button("Принять реванш")).to_be_visible()
    player.page.close()
    expect(other.button("Реванш")).to_be_visible()


def test_a_slow_games_clock_reads_in_days(site, player):
    player.meet(site.guest(), turn_seconds=3 * 24 * 3600)
    expect(player.page.locator(".clock")).to_have_text(["3 д", "2 д 23 ч"])


def test_the_setter_sees_their_own_word_and_a_stranger_does_not(player, new_page):
    challenge = player.become_guest().call("POST", "/challenges", kind="bulls", secret="кучер")
    game = Player(new_page()).accept(challenge).game

    expect(player.open(game).page.locator("#own-secret")).to_have_text("кучер")
    assert "кучер" not in Player(new_page()).open(game).page.content()


def test_a_banned_player_is_told_so(site, player):
    opponent = player.sign_up("Нарушитель").meet(site.guest())
    player.play("кот")
    opponent.play("сын")
    expect(player.moves).to_have_count(2)

    site.shell(
        "from games.account_management.actions.players import ban;"
        "ban(User.objects.named('Нарушитель').get())"
    )

    expect(player.page.get_by_role("dialog")).to_contain_text("Модератор")
    expect(player.page.get_by_text("Вы сдались").filter(visible=True)).to_have_count(0)
    expect(player.page.locator("#rematch")).to_be_hidden()


def test_other_modules_hear_of_each_snapshot_and_frame(site, player):
    player.page.add_init_script("""
        document.addEventListener("game:snapshot", ({ detail }) => window.ply = detail.ply);
        document.addEventListener("game:frame", ({ detail }) => window.code = detail.code);
    """)
    player.meet(site.guest(), seat=1).play("кот")
    expect(player.moves).to_have_count(1)
    player.play("бсн")
    expect(player.problem).not_to_be_empty()
    assert player.page.evaluate("[ply, code]") == [1, "not_a_word"]
