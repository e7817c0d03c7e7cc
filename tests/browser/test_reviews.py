"""What the page makes of a review."""

from playwright.sync_api import expect

from tests.browser.players import Player, cells


def open_with_review(player, moves):
    review = {"moves": moves, "spellings": {}, "wrong_marks": []}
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


def test_no_other_guess_is_named_beside_full_skill(site, new_page):
    player = Player(new_page())
    player.accept(site.guest().post("/challenges", kind="bulls", secret="кучер")).play("кучер")
    expect(player.result).to_be_visible()
    counts = {"bulls": 5, "before": 2, "after": 1, "skill": 100, "luck": 50}

    open_with_review(
        player, [{"seat": 0, "word": "кучер", "best": "сетка", "examples": [], **counts}]
    )

    expect(player.page.locator(".judged")).to_contain_text("Удача")
    expect(player.page.locator(".judged")).not_to_contain_text("сетка")
