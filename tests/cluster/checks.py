import json
from contextlib import contextmanager, suppress

import psycopg

from tests.support.cluster import ask
from tests.support.outsider import Outsider
from tests.support.programs import eventually


def problems(url):
    answer = ask(f"{url}/healthz")
    found = answer.json()["problems"]
    assert answer.status_code == (503 if found else 200)
    return " ".join(found)


def wait_for_the_bus(sender_url, hearer_url):
    """A notebook travels by the bus alone: no comparison of versions brings it."""
    sender = Outsider.guest(sender_url)
    game = sender.post("/games", kind="bulls")
    with Outsider(hearer_url, sender.token).watch(game) as socket:
        socket.until()

        def is_heard():
            sender.http.put(f"/games/{game['id']}/notebook", json={"letters": {"к": "absent"}})
            with suppress(TimeoutError):
                return json.loads(socket.raw.recv(0.3))["type"] == "notebook"

        eventually(is_heard)


@contextmanager
def holding(cluster, game):
    """Locks a game's row, so that whatever comes for it waits, and then starts together."""
    with psycopg.connect(cluster.postgres.url) as connection:
        connection.execute("SELECT 1 FROM play_game WHERE id = %s FOR UPDATE", [game["id"]])
        yield connection


def wait_for_queue(cluster, length):
    """Until so many are waiting for a lock."""
    query = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    eventually(lambda: cluster.sql(query)[0][0] >= length)
