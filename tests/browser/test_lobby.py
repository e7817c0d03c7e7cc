import json
import re
from functools import partial

from playwright.sync_api import expect

from tests.browser.players import Player

GAME = re.compile(r"/games/\w+$")


def test_two_browsers_pair_play_a_rated_game_and_replay_it(new_page):
    players = [
        Player(new_page(phone=True)).sign_up("Лобби-Аня"),
        Player(new_page()).sign_up("Лобби-Боря"),
    ]
    for player in players:
        player.page.goto("/lobby")
    expect(players[1].page.locator("#online")).to_contain_text("Лобби-Аня")
    for player in players:
        player.page.locator("#seek [value=slovoboy]").click()
    for player in players:
        player.page.wait_for_url(GAME)
    first, second = sorted(players, key=lambda player: player.snapshot()["seat"])

    for ply, player in enumerate([first, second]):
        player.call("POST", f"/games/{player.snapshot()['id']}/moves", ply=ply, move={"pass": True})
    second.page.locator("#resign").click()
    second.page.locator("#resign-confirm").click()
    expect(first.page.locator("#result-rating")).to_contain_text("+162")
    expect(second.page.locator("#result-rating")).to_contain_text(re.compile("[−-]162"))

    first.button("Предыдущий ход").click()
    expect(first.page.locator("#replay-step")).to_have_text("1 / 2")


def test_a_stranger_searches_in_one_tap_and_is_offered_the_computer(new_page):
    visitor = Player(new_page(phone=True))
    visitor.page.clock.install()
    visitor.page.goto("/lobby")
    visitor.page.locator("#seek [value=bulls-duel]").click()
    expect(visitor.button("Остановить поиск")).to_be_visible()
    visitor.page.clock.run_for(10_000)
    visitor.button("Играть с компьютером").click()
    visitor.page.wait_for_url(GAME)
    assert visitor.snapshot()["kind"] == "bulls-duel"


def test_an_open_challenge_appears_live_and_takes_both_to_the_game(new_page):
    author, taker = Player(new_page()).sign_up("Лобби-Вера"), Player(new_page()).become_guest()
    taker.page.goto("/lobby")
    author.page.goto("/challenges/new?public")
    author.page.select_option("[name=turn_seconds]", "0")
    author.button("Создать вызов").click()
    row = taker.page.locator("#challenges li", has_text="Лобби-Вера")
    expect(row).to_contain_text("без часов")
    row.get_by_role("button").click()
    for player in (author, taker):
        player.page.wait_for_url(GAME)
    assert author.snapshot()["id"] == taker.snapshot()["id"]
    assert author.snapshot()["ms_left"] is None


def test_a_direct_challenge_shows_on_any_page(new_page, site):
    player, rival = Player(new_page(phone=True)).sign_up("Лобби-Гоша"), site.guest()
    player.page.goto("/guestbook")
    declined = rival.post("/challenges", kind="slovoboy", to="лобби-гоша")
    player.button("Отклонить").click()
    expect(player.page.locator("#notices")).to_be_empty()
    assert rival.get(f"/challenges/{declined['id']}")["state"] == "cancelled"

    rival.post("/challenges", kind="bulls-duel", to="лобби-гоша")
    player.button("Принять").click()
    player.page.wait_for_url(GAME)
    assert player.snapshot()["kind"] == "bulls-duel"


def test_a_search_that_a_full_site_refuses_is_tried_again(new_page):
    page = Player(new_page(phone=True)).become_guest().page
    refusals = [{"code": "busy"}, {"code": "unavailable", "message": "Снова"}]

    def answer(socket, text):
        is_ping = json.loads(text)["type"] == "ping"
        socket.send(
            json.dumps({"type": "pong"} if is_ping else {"type": "error"} | refusals.pop(0))
        )

    page.route_web_socket("**/ws/lobby", lambda socket: socket.on_message(partial(answer, socket)))
    page.clock.install()
    page.goto("/lobby")
    page.locator("#seek [value=slovoboy]").click()
    expect(page.locator("#searching-for")).to_contain_text("На сайте тесно")
    page.clock.fast_forward(30_000)
    expect(page.locator("#seek")).to_be_visible()
    assert not refusals
