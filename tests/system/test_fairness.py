"""One visitor's work doesn't stand in another's way. It counts jobs, and times nothing."""

from tests.support.programs import eventually

MANY = 30


def test_a_reply_doesnt_wait_for_another_players_games(site):
    greedy, bystander = site.guest(), site.guest()
    games = [greedy.post("/games", kind="slovoboy", level=5, seat=1) for _ in range(MANY)]
    game = bystander.post("/games", kind="slovoboy", level=5, seat=1)
    eventually(lambda: bystander.get(f"/games/{game['id']}")["ply"])
    answered = [greedy.post(f"/games/{each['id']}/resign")["ply"] for each in reversed(games)]
    assert answered.count(0) > MANY // 3
