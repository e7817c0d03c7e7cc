"""Redis and PostgreSQL as they are met outside Compose: shared, pooled, or behind a firewall."""

import subprocess
from contextlib import ExitStack

import pytest

from tests.cluster.checks import wait_for_the_bus
from tests.support import faults
from tests.support.cluster import ask
from tests.support.games import PASS
from tests.support.outsider import Outsider
from tests.support.programs import eventually
from tests.support.services import PgBouncer, postgres_program


def shell(cluster, code, **env):
    return cluster.run("wordgames", "shell", "--verbosity", "0", "-c", code, **env).strip()


def copy_of_the_database(cluster, name):
    url = cluster.postgres.create(name)
    dump = subprocess.check_output([postgres_program("pg_dump"), cluster.postgres.url])
    subprocess.run([postgres_program("psql"), url], input=dump, check=True, capture_output=True)
    return url


@pytest.mark.parametrize("number", [0, 1])
def test_a_site_and_its_copy_on_one_redis_do_not_hear_each_other(cluster, pair, number):
    game = pair[0].invite(pair[1], kind="slovoboy", seat=0, turn_seconds=0)
    other = {
        "DATABASE_URL": copy_of_the_database(cluster, f"copy_{number}"),
        "REDIS_URL": cluster.redis.url.removesuffix("0") + str(number),
    }
    with cluster.daphne(f"copy-{number}", **other) as web:
        twin = Outsider(web.url, pair[1].token)
        with twin.watch(game) as there, pair[1].watch(game) as here:
            there.until()
            here.until()
            pair[0].move(game, PASS)
            here.until(lambda seen: seen["ply"] == 1)
            twin.post(f"/games/{game['id']}/resign")
            ended = there.until(lambda seen: seen["ply"] or seen["outcome"])
            assert (ended["ply"], bool(ended["outcome"])) == (0, True)

        # The copy has no workers, so its task still waits after the site's later one is done.
        twin.post("/games", kind="slovoboy", level=1, seat=1)
        own = pair[0].post("/games", kind="slovoboy", level=1, seat=1)
        eventually(lambda: pair[0].get(f"/games/{own['id']}")["ply"])
        token = {"Authorization": f"Bearer {cluster.metrics_token}"}
        waiting = 'wordgames_queue_depth{queue="computer"} 1.0'
        eventually(lambda: waiting in ask(f"{web.url}/metrics", headers=token).text)


def test_a_cache_is_shared_by_one_sites_processes_whatever_their_key_and_route(cluster):
    claim = "from django.core.cache import cache; print(cache.add('claimed', 1, 600))"
    assert shell(cluster, claim) == "True"
    assert shell(cluster, claim, DATABASE_URL=copy_of_the_database(cluster, "second")) == "True"
    with PgBouncer(cluster.postgres) as bouncer:
        assert shell(cluster, claim, DATABASE_URL=bouncer.url, SECRET_KEY="another") == "False"


THROUGH_THE_FORMS = """
from allauth.account.models import EmailAddress
from django.test import Client
from accounts.models import User

user = User.objects.create_superuser("Пулер", "pooled@example.org", "correct horse")
EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
client = Client(headers={"host": "localhost"})
answers = [
    client.post("/accounts/password/reset/", {"email": user.email}),
    client.post("/accounts/login/", {"login": user.email, "password": "correct horse"}),
    client.get(f"/admin/accounts/user/{user.pk}/change/"),
]
# Left to itself, psycopg would prepare a statement the sixth time that it is run.
for _ in range(10):
    user.refresh_from_db()
print(*(answer.status_code for answer in answers))
"""


def test_a_reset_signing_in_by_address_and_the_admin_work_through_pgbouncer(cluster, tmp_path):
    with PgBouncer(cluster.postgres) as bouncer:
        env = {"DATABASE_URL": bouncer.url, "EMAIL_URL": f"filemail:///{tmp_path}"}
        assert shell(cluster, THROUGH_THE_FORMS, **env) == "302 302 200"


def test_every_part_notices_that_its_line_to_redis_was_dropped_silently(cluster, pair):
    def has_counted_a_new_guest():
        cluster.redis.call("DEL", "none", *cluster.redis.call("KEYS", "*rate:guests*"))
        Outsider.guest(web.url)
        return cluster.redis.call("KEYS", "*rate:guests*")

    def everything_works():
        game = pair[0].invite(pair[1], kind="slovoboy", turn_seconds=1)
        eventually(lambda: pair[0].get(f"/games/{game['id']}")["outcome"])
        wait_for_the_bus(cluster.urls[0], web.url)
        wait_for_the_bus(web.url, cluster.urls[0])
        eventually(has_counted_a_new_guest)

    with ExitStack() as parts:
        firewall = parts.enter_context(faults.Firewall(cluster.redis.port))
        env = {"REDIS_URL": f"redis://127.0.0.1:{firewall.port}/0", "WORDGAMES_RATE_LIMITS": "on"}
        parts.enter_context(faults.clock_worker_killed(cluster))
        parts.enter_context(faults.beat_killed(cluster))
        for name in ("clock", "beat"):
            parts.enter_context(cluster.process(f"walled-{name}", cluster.command(name), **env))
        web = parts.enter_context(cluster.daphne("walled-web", **env))
        everything_works()
        firewall.forget_connections()
        everything_works()


def test_sites_on_sqlite_keep_their_caches_and_topics_apart(cluster, tmp_path):
    first, copy = ({"DATABASE_URL": f"sqlite:///{tmp_path}/{name}"} for name in ("first", "copy"))
    cluster.run("wordgames", "migrate", "sessions", "--skip-checks", **first)
    cluster.run("cp", tmp_path / "first", tmp_path / "copy")
    claim = (
        "from django.core.cache import cache; from games.core.namespace import prefix; "
        "print(prefix(), cache.add('file', 1, 600))"
    )
    said = [shell(cluster, claim, **env).split() for env in (first, first, copy)]
    prefixes, were_new = zip(*said, strict=True)
    assert prefixes[0] == prefixes[1] != prefixes[2]
    assert were_new == ("True", "False", "True")
