"""What the page makes of a review."""

import re
from random import Random

from playwright.sync_api import expect

from games.engines.slovoboy.player import LADDER, think
from games.play.kinds.opponents import SLOVOBOY
from tests.browser.players import BYSTANDING, MARCH, Player, cells
from tests.browser.test_game_pages import expect_on_first_screen, inspect
from tests.support.programs import eventually


def open_with_review(player, moves):
    review = {"moves": moves, "moments": [], "why_lost": [], "spellings": {}, "wrong_marks": []}
    player.page.route("**/review", lambda route: route.fulfill(json=review))
    player.page.reload()


def test_the_played_word_is_offered_only_as_other_cells(site, new_page):
    player = Player(new_page())
    opponent = player.meet(site.guest())
    player.play("кот")
    opponent.play("сын")
    opponent.post("resign")
    slip = {"advantage": 0, "verdict": "mistake", "answer": None}
    same = {"word": "кот", **cells("кот"), "common": True}

    open_with_review(
        player, [{**slip, "seat": 0, "better": same}, {**slip, "seat": 1, "better": None}]
    )

    expect(player.page.locator(".graph")).to_be_visible()
    expect(player.status).to_contain_text("сын")
    player.button("Предыдущий ход").click()
    expect(player.page.locator("#better")).to_have_text("Лучше по другим клеткам")


def test_why_counts_the_cells_with_no_verdict_too_and_the_answer_is_a_tap_away(site, new_page):
    player = Player(new_page(phone=True))
    page, opponent = player.page, player.meet(site.guest())
    player.play("май")
    opponent.play("сын")
    opponent.post("resign")
    better = {"word": "кот", **cells("кот"), "common": True}
    answer = {"word": "лес", **cells("лес"), "wins": False}
    slide = {"advantage": 0, "verdict": None, "answer": answer}
    open_with_review(
        player, [{**slide, "seat": 0, "better": better}, {**slide, "seat": 1, "better": None}]
    )

    player.button("Показать ход 1").tap()
    page.locator("#why").tap()
    expect(player.status).to_contain_text("«кот» берёт 3 клетки, а этот ход\xa0— ни одной")
    expect(page.locator("[data-order='1']")).to_have_text("м")
    page.locator("#answer").tap()
    expect(page.locator("[data-order='1']")).to_have_text("л")


def test_a_lost_game_opens_on_its_key_moments_and_the_players_own_turn_is_tried(site, new_page):
    player = Player(new_page(phone=True))
    page, opponent = player.page, player.meet(site.guest(), seat=1, turn_seconds=0)
    for theirs, own in zip(MARCH, BYSTANDING, strict=False):
        opponent.play(theirs)
        expect(player.moves.last).to_contain_text(theirs)
        player.play(own)
    opponent.play(MARCH[-1])
    player.button("Разбор").tap()

    expect(page.locator(".moment").first).to_have_attribute("aria-pressed", "true")
    expect_on_first_screen(page, "#board", "#moments", "#coach")
    expect(page.locator(".why-lost")).to_contain_text("Почему вы проиграли")
    last = player.call("GET", f"/games/{player.game['id']}/review")["moments"][-1]
    page.locator(".moment").last.tap()
    expect(page.locator("#replay-step")).to_have_text(f"{last['ply'] + 1} / 9")
    expect(page.locator("#better")).to_have_attribute("aria-pressed", "true")
    inspect(page)

    player.button("В конец").tap()
    expect(page.locator(".cell.threatened, .cell.winning")).to_have_count(0)
    page.locator("#coach-try").tap()
    expect(player.status).to_contain_text("вашего хода 8")
    player.play("бес")
    expect(page.locator("#coach-play")).to_contain_text("бес")
    with page.expect_navigation():
        page.locator("#coach-play").tap()
    game = player.snapshot()
    assert (game["seat"], game["view"]["moves"][7]["word"]) == (1, "бес")


def test_a_guess_has_its_verdict_in_sight_and_is_tried_again_and_played_on_from(site, new_page):
    player = Player(new_page(phone=True))
    page = player.accept(site.guest().post("/challenges", kind="bulls", secret="кучер")).page
    for ply, word in enumerate(["пилон", "полив", "кучер"]):
        player.call("POST", f"/games/{player.game['id']}/moves", ply=ply, move={"word": word})
    player.button("Разбор").tap()

    weak = player.moves.nth(1)
    expect(weak).to_contain_text(re.compile("Можно лучше.*П, О, Л, И.*«пилон»"))
    expect_on_first_screen(page, "#review .meters", "#moves li:first-child")
    assert page.locator("#review").bounding_box()["y"] < player.moves.first.bounding_box()["y"]
    weak.get_by_role("button", name="Переиграть").tap()
    page.locator("#coach-word").fill("ручка")
    player.button("Проверить").tap()
    expect(weak).to_contain_text("2 быка, 2 коровы")
    inspect(page)
    with page.expect_navigation():
        page.locator("#coach-play").tap()
    assert [guess["word"] for guess in player.snapshot()["view"]["guesses"]] == ["пилон", "ручка"]
    player.play("кучер")
    expect(player.result).to_contain_text("Это тренировка")


def test_a_real_win_offers_the_next_opponent_and_shows_on_the_profile(new_page, lists):
    player = Player(new_page(phone=True)).start("slovoboy", level=1, seat=0, turn_seconds=0)
    page, strong = player.page, LADDER[5]._replace(depth=2)
    while not (game := eventually(lambda: (it := player.snapshot())["turn"] != 1 and it))[
        "outcome"
    ]:
        move = think(game["view"], 0, strong, lists, Random(0), lambda: False)
        player.call("POST", f"/games/{game['id']}/moves", ply=game["ply"], move=move)

    with page.expect_navigation():
        page.locator("#next-opponent button").tap()
    assert player.snapshot()["opponent"] == SLOVOBOY[1].id
    page.goto(game["profiles"][0])
    expect(page.locator(".ladder .beaten")).to_have_count(1)
    expect(page.locator("[data-kind=words] a").first).to_be_visible()
    inspect(page)
