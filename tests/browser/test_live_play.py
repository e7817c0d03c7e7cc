"""A game's page on a bad network, with a wrong clock, and in several tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import Line, Player
from tests.support.programs import eventually

LONG_TURN = 600


@pytest.fixture
def player(new_page):
    return Player(new_page())


def seconds_shown(player):
    minutes, seconds = player.page.locator("#near-seat .clock").inner_text().split(":")
    return int(minutes) * 60 + int(seconds)


def test_a_move_made_while_the_page_was_cut_off_is_there_on_return(site, player):
    line = Line(player.page)
    opponent = player.meet(site.guest(), seat=1)
    eventually(lambda: player.page.title() and line.sockets)

    line.receives = False
    opponent.play("кот")
    line.receives = True
    line.cut()

    expect(player.moves).to_contain_text(["кот"])
    expect(player.page.locator("#offline")).to_be_hidden()


def test_a_word_confirmed_offline_is_played_when_the_network_returns(site, player):
    opponent = player.meet(site.guest())

    player.page.context.set_offline(True)
    expect(player.page.locator("#offline")).to_be_visible()
    player.play("кот")
    expect(player.page.locator(".cell.own")).to_have_count(8)
    assert opponent.snapshot()["ply"] == 0
    player.page.context.set_offline(False)

    expect(player.moves).to_contain_text(["кот"])
    expect(player.page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("lost", ["sends", "receives"])
def test_a_move_lands_once_when_the_connection_drops_after_it(site, player, lost):
    line = Line(player.page)
    opponent = player.meet(site.guest())

    setattr(line, lost, False)
    player.play("кот")
    eventually(lambda: player.page.title() and any(sent["type"] == "move" for sent in line.sent))
    expect(player.page.locator(".cell.own")).to_have_count(8)
    expect(player.status).to_have_text("Отправляем ход…")
    expect(player.moves).to_have_count(0)
    setattr(line, lost, True)
    line.cut()

    expect(player.moves).to_have_count(1)
    expect(player.problem).to_be_empty()
    assert [move["word"] for move in opponent.snapshot()["view"]["moves"]] == ["кот"]


def test_a_silent_connection_is_noticed_within_15_seconds(site, player):
    line = Line(player.page)
    line.sends = line.receives = False
    player.page.clock.install()
    opponent = player.meet(site.guest(), seat=1)
    player.page.evaluate("""() => {
        const notice = document.getElementById("offline");
        new MutationObserver(() => window.said ||= notice.hidden ? "" : notice.textContent)
            .observe(notice, { attributes: true });
    }""")
    opponent.play("кот")

    player.page.clock.run_for(15_000)
    assert "Нет связи" in player.page.evaluate("said")
    line.sends = line.receives = True
    player.page.clock.run_for(15_000)

    expect(player.moves).to_contain_text(["кот"])
    expect(player.page.locator("#offline")).to_be_hidden()


def test_the_countdown_ignores_the_date_and_a_late_move_is_still_sent(site, player):
    player.page.clock.install(time="2001-02-03T04:05:06Z")
    opponent = player.meet(site.guest(), turn_seconds=LONG_TURN)
    shown = seconds_shown(player)
    assert shown >= opponent.snapshot()["ms_left"] // 1000
    assert shown <= LONG_TURN

    player.page.route("**/api/v1/games/*", lambda route: route.abort())
    player.page.clock.fast_forward(60_000)
    assert seconds_shown(player) <= shown - 60

    player.page.clock.fast_forward(LONG_TURN * 1000)
    expect(player.page.locator("#near-seat .clock")).to_have_text("0:00")
    player.play("кот")
    expect(player.moves).to_contain_text(["кот"])


@pytest.mark.parametrize(
    "waking",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "const now = Date.now; Date.now = () => now() + 300_000",
    ],
    ids=["tab", "sleep"],
)
def test_the_countdown_is_right_after_time_that_the_page_did_not_see(site, player, waking):
    player.meet(site.guest(), seat=1, turn_seconds=LONG_TURN).play("кот")
    player.await_turn()
    site.sql(
        "UPDATE play_game SET deadline = datetime(deadline, '-5 minutes') WHERE id = ?",
        player.game["id"],
    )

    player.page.evaluate(f"() => {{ {waking} }}")

    expect(player.page.locator("#near-seat .clock")).to_have_text(re.compile(r"^4:\d\d"))


def test_a_move_that_loses_the_race_with_the_clock_is_handed_back(site, player):
    line = Line(player.page)
    opponent = player.meet(site.guest(), turn_seconds=LONG_TURN)
    player.play("кот")
    expect(player.moves).to_have_count(1)
    opponent.play("сын")
    player.await_turn()

    line.sends = False
    player.play("дом")
    site.sql(
        "UPDATE play_game SET deadline = '2001-02-03 04:05:06', due_at = '2001-02-03 04:05:06' "
        "WHERE id = ?",
        player.game["id"],
    )

    expect(player.moves.nth(2)).to_contain_text("время вышло")
    expect(player.problem).to_contain_text("время уже вышло")
    expect(player.word).to_have_value("дом")


def test_two_tabs_stay_current_and_closing_one_changes_nothing(site, player):
    opponent = player.meet(site.guest())
    tab = Player(player.page.context.new_page()).open(player.game)

    player.play("кот")
    expect(tab.moves).to_have_count(1)
    player.page.close()
    opponent.play("сын")
    tab.await_turn()
    tab.play("дом")

    expect(tab.moves).to_contain_text(["кот", "сын", "дом"])


def test_a_rated_game_shows_the_change_and_two_offers_make_one_rematch(site, player):
    player.sign_up("Дуэлянтка")
    rival = site.member("Дуэлянт")
    player.accept(rival.post("/challenges", kind="bulls-duel", rated=True))
    path = f"/games/{player.game['id']}"
    movers = [player, None] if player.game["seat"] == 0 else [None, player]
    for ply, mover in enumerate(movers):
        if mover:
            player.await_turn()
            player.play(site.secret_of(player.game["id"]))
        else:
            rival.post(f"{path}/moves", ply=ply, move={"word": "бухты"})
        expect(player.moves).to_have_count(ply + 1)
    expect(player.page.locator("#result-rating")).to_have_text(
        re.compile(r"1500\? → 1\d{3}\? \+\d+")
    )
    expect(player.page.locator("#far-seat .rating")).to_contain_text("−")

    player.button("Реванш").click()
    rival.post(f"{path}/rematch")

    expect(player.result).to_be_hidden()
    rematch = player.snapshot()
    assert rematch["id"] == rival.get(path)["rematch"]["game"]
    assert rematch["seat"] == 1 - player.game["seat"]


def test_a_quick_player_on_a_slow_network_loses_no_guess(site, player):
    player.accept(site.guest().post("/challenges", kind="bulls", secret="кучер"))
    network = player.page.context.new_cdp_session(player.page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)

    # All in one task, so whatever is seen here was drawn before any answer could come.
    seen = player.page.evaluate("""() => {
        const click = (selector, text = "") => [...document.querySelectorAll(selector)]
            .find((button) => button.textContent.includes(text)).click();
        for (const word of ["ручка", "кучер"]) {
            for (const letter of word) click("#keyboard button", letter);
            click("#confirm");
            click("#guesses button", "а");
        }
        return ["#guesses .tiles", "#slots", "#keyboard .present"]
            .map((selector) => document.querySelector(selector).textContent);
    }""")

    assert seen == ["ручка", "кучер", "а"]
    expect(player.result).to_contain_text("Отгадано за 2 попытки.")


def test_a_turn_chimes_until_the_sound_is_switched_off(site, player):
    player.page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++")
    player.page.add_init_script("OscillatorNode.prototype.stop = () => {}")
    opponent = player.meet(site.guest())
    player.cell("к").click()
    player.play("от")
    opponent.play("сын")
    player.await_turn()
    notes = player.page.evaluate("notes")
    assert notes > 0

    with player.page.expect_response("**/preferences"):
        player.button("Звук").click()
    player.play("дом")
    expect(player.moves).to_have_count(3)
    opponent.play("ус")
    player.await_turn()
    assert player.page.evaluate("notes") == notes
    player.page.reload()
    expect(player.button("Звук")).to_have_attribute("aria-pressed", "false")
