"""Rivals are made to wait at the game's lock, in a chosen order, and are then let go."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster.checks import holding, wait_for_queue
from tests.support.games import BOARD, KOT, PASS, REKA
from tests.support.outsider import Outsider
from tests.support.programs import eventually

# One has begun since the turn fell due, or, after a stall, is waiting to give the time back.
A_SWEEP_HAS_COME = """
    SELECT 1 FROM play_heartbeat, play_game g WHERE part = 'sweep' AND at > due_at AND g.id = %s
    UNION SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'
"""


def race(cluster, game, *rivals):
    with ThreadPoolExecutor() as threads, holding(cluster, game):
        answers = []
        for rival in rivals:
            answers.append(threads.submit(rival))
            wait_for_queue(cluster, len(answers))
    return [answer.result() for answer in answers]


def moving(player, game, move):
    body = {"ply": game["ply"], "move": move}
    return lambda: player.http.post(f"/games/{game['id']}/moves", json=body).json()


def resigning(player, game):
    return lambda: player.http.post(f"/games/{game['id']}/resign").json()


def elsewhere(cluster, player):
    """The same player at the other Daphne."""
    return Outsider(next(url for url in cluster.urls if url != player.url), player.token)


def rated_game(pair, passes):
    """The game after so many passes, the player to move, and the other one."""
    game = pair[0].invite(pair[1], kind="slovoboy", rated=True)
    seated = pair[::-1] if game["seat"] else pair
    for ply in range(passes):
        game = seated[ply % 2].move(game, PASS)
    return game, seated[passes % 2], seated[1 - passes % 2]


def rating_changes(cluster, game):
    return len(cluster.sql("SELECT 1 FROM ratings_ratingchange WHERE game_id = %s", game["id"]))


def test_a_last_move_and_its_twin_end_the_game_once(cluster, pair):
    game, mover, _other = rated_game(pair, passes=3)
    twins = (moving(player, game, PASS) for player in (mover, elsewhere(cluster, mover)))
    first, second = race(cluster, game, *twins)
    assert (first["ply"], first["outcome"]["reason"]) == (4, "passes")
    assert first["ratings"][0]["change"] is not None
    assert second | {"url": first["url"]} == first
    assert rating_changes(cluster, game) == 2


def test_of_two_different_moves_one_is_played(cluster, pair):
    game = pair[0].invite(pair[1], kind="slovoboy", seat=0, board=BOARD)
    rivals = moving(pair[0], game, KOT), moving(elsewhere(cluster, pair[0]), game, PASS)
    first, second = race(cluster, game, *rivals)
    assert second["error"]["code"] == "stale_ply"
    assert [turn["word"] for turn in pair[1].move(first, REKA)["view"]["moves"]] == ["кот", "река"]


@pytest.mark.parametrize("move_is_first", [True, False])
def test_a_last_move_and_a_resignation(cluster, pair, move_is_first):
    game, mover, other = rated_game(pair, passes=3)
    rivals = [moving(mover, game, PASS), resigning(other, game)]
    first, second = race(cluster, game, *(rivals if move_is_first else rivals[::-1]))
    ending = (4, "passes") if move_is_first else (3, "resign")
    assert (first["ply"], first["outcome"]["reason"]) == ending
    assert second["error"]["code"] == "game_over"
    assert mover.get(f"/games/{game['id']}")["outcome"] == first["outcome"]
    assert rating_changes(cluster, game) == 2


def test_a_late_move_and_the_sweep_spend_the_turn_once(cluster, pair):
    game = pair[0].invite(pair[1], kind="slovoboy", seat=0, board=BOARD, turn_seconds=600)
    game = pair[1].move(pair[0].move(game, PASS), REKA)
    soon = "UPDATE play_game SET deadline = now(), due_at = now() + interval '1s' WHERE id = %s"
    cluster.sql(soon, game["id"])
    with ThreadPoolExecutor() as threads, holding(cluster, game):
        eventually(lambda: cluster.sql(A_SWEEP_HAS_COME, game["id"]))
        answer = threads.submit(moving(pair[0], game, KOT))
        wait_for_queue(cluster, 1)
    after = eventually(lambda: (now := pair[0].get(f"/games/{game['id']}"))["ply"] > 2 and now)
    played, timed_out = after["view"]["moves"][2]["word"], after["view"]["timeouts"]
    assert after["ply"] == 3
    # The move stands only if a loaded machine held the sweep up, which excuses the player.
    if "error" in answer.result():
        assert (answer.result()["error"]["code"], played, timed_out) == ("stale_ply", None, [2])
    else:
        assert (played, timed_out) == ("кот", [])


def test_one_player_ending_many_games_at_once_is_rated_for_each_in_turn(cluster, pair):
    games = [rated_game(pair, passes=2)[0] for _ in range(6)]
    with ThreadPoolExecutor(len(games)) as threads:
        for number, game in enumerate(games):
            threads.submit(resigning(pair[number % 2], game))
    changes = cluster.sql(
        "SELECT before, after FROM ratings_ratingchange JOIN accounts_user u ON u.id = user_id "
        "WHERE username = %s ORDER BY at",
        pair[0].get("/me")["name"],
    )
    assert len(changes) == len(games)
    assert [before for before, _ in changes[1:]] == [after for _, after in changes[:-1]]
