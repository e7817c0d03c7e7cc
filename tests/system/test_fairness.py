"""One visitor's work doesn't stand in another's way. It counts jobs, and times nothing."""

from tests.support.programs import eventually

MANY = 30
# Level 5 takes all of its time to open on this board.
TERMS = {"kind": "slovoboy", "level": 5, "seat": 1, "board": "лбднэгоачрдичиацдтлвпраоъ"}


def test_a_reply_doesnt_wait_for_another_players_games(site):
    greedy, bystander = site.guest(), site.guest()
    games = [greedy.post("/games", **TERMS) for _ in range(MANY)]
    game = bystander.post("/games", **TERMS)
    eventually(lambda: bystander.get(f"/games/{game['id']}")["ply"])
    answered = [greedy.post(f"/games/{each['id']}/resign")["ply"] for each in reversed(games)]
    assert answered.count(0) > MANY // 3
