"""After a long stop, whichever part comes back first moves the deadlines before it uses them."""

import pytest

from tests.support.games import PASS
from tests.support.programs import eventually

MOVED = {
    "play_heartbeat": ("at", "made_up_at"),
    "play_game": ("deadline", "due_at"),
    "lobby_challenge": ("expires_at",),
    "downtime_outage": ("since", "until"),
}


@pytest.mark.parametrize("first", ["web", "slow", "clock"])
def test_a_hundred_days_off_end_nothing(cluster, pair, first):
    game = pair[0].invite(pair[1], kind="slovoboy", seat=0, turn_seconds=0)
    invitation = pair[0].post("/challenges", kind="slovoboy", public=False)["id"]
    for part in cluster.parts:
        part.kill()
    for table, columns in MOVED.items():
        changes = ", ".join(f"{column} = {column} - interval '100 days'" for column in columns)
        cluster.sql(f"UPDATE {table} SET {changes} RETURNING 1")

    if first == "web":
        cluster.webs[0].start()
        assert pair[0].get(f"/challenges/{invitation}")["state"] == "open"
    else:
        for name in (first, "beat"):
            cluster.workers[name].start()
    hours = (
        "SELECT extract(epoch FROM expires_at - now()) / 3600 FROM lobby_challenge WHERE id = %s"
    )
    eventually(lambda: cluster.sql(hours, invitation)[0][0] > 0)
    cluster.start()
    assert 23 < cluster.sql(hours, invitation)[0][0] < 24
    assert pair[0].move(game, PASS)["ply"] == 1
