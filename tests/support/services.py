"""PostgreSQL, Redis and other processes of our own, on free loopback ports.

    with Postgres() as postgres, Redis() as redis:
        print(postgres.url, redis.url)

Each is stopped, and its files are removed, when its block ends.
"""

import ctypes
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis
from psycopg.rows import dict_row

from tests.support.programs import eventually, free_port, require

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


class Process:
    """A command in a process group of its own, which dies with whoever started it."""

    last_signal = signal.SIGKILL

    def __init__(self, command, log_path, **options):
        self.command = [str(part) for part in command]
        self.log_path = Path(log_path)
        self.options = options
        self.child = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()

    def launch(self):
        """Starts it, unless it is running, without waiting until it is ready."""
        if self.is_running:
            return
        with self.log_path.open("a") as log:
            self.child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=_prctl and (lambda: _prctl(_PR_SET_PDEATHSIG, self.last_signal)),
                **self.options,
            )

    def start(self):
        self.launch()

        def has_started():
            assert self.is_running, f"{self.command} has ended:\n{self.log}"
            return self.is_ready()

        eventually(has_started, 180)
        return self

    def is_ready(self):
        return True

    @property
    def is_running(self):
        return self.child is not None and self.child.poll() is None

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def signal(self, number):
        """To it and its children."""
        with suppress(ProcessLookupError):
            os.killpg(self.child.pid, number)

    def kill(self):
        if self.child:
            self.signal(self.last_signal)
            self.child.wait()
            self.child = None

    def close(self):
        self.kill()


class _Server(Process):
    def __init__(self, name):
        self.port = free_port()
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix=f"wordgames-{name}-"))
        super().__init__([], self.folder / "log", cwd=self.folder)

    def _leave_root(self):
        """For a server that refuses to run as root."""
        if os.geteuid() == 0:
            owner = pwd.getpwnam("postgres")
            os.chown(self.folder, owner.pw_uid, owner.pw_gid)
            self.options |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}

    def close(self):
        super().close()
        shutil.rmtree(self.folder)


def postgres_program(name):
    return require(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class Postgres(_Server):
    """In the C locale, where Cyrillic has no letter case. `kill` is a crash, with recovery."""

    # Its children leave its process group, and this makes it take them along.
    last_signal = signal.SIGQUIT

    def __init__(self, *options, fsync=False):
        initdb, postgres = postgres_program("initdb"), postgres_program("postgres")
        super().__init__("postgres")
        self._leave_root()
        setup = [initdb, "data", "-U", "wordgames", "-A", "trust", "-E", "UTF8", "--no-locale"]
        subprocess.run([*setup, "--no-sync"], check=True, stdout=subprocess.DEVNULL, **self.options)
        self.command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.command += ["-c", f"fsync={fsync}", *options]
        self.url = self.url_of("postgres")

    def url_of(self, database):
        return f"postgres://wordgames@127.0.0.1:{self.port}/{database}"

    def create(self, database):
        """Returns the URL of a new, empty database."""
        self.sql(f"CREATE DATABASE {database}")
        return self.url_of(database)

    def sql(self, query, *values, url=None):
        with psycopg.connect(url or self.url, autocommit=True) as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def is_ready(self):
        with suppress(psycopg.OperationalError):
            return self.sql("SELECT 1")


class PgBouncer(_Server):
    """In transaction mode, and wiping the session after each, so that relying on one shows."""

    def __init__(self, postgres):
        program = require("pgbouncer", "/usr/sbin")
        super().__init__("pgbouncer")
        self._leave_root()
        (self.folder / "users").write_text('"wordgames" ""')
        (self.folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\nstats_users = wordgames\n"
            "pool_mode = transaction\n"
            "default_pool_size = 3\nserver_round_robin = 1\nserver_reset_query_always = 1\n"
        )
        self.command = [program, "ini"]
        self.url = postgres.url.replace(f":{postgres.port}/", f":{self.port}/")

    def clients(self, application):
        """The ports of that application's connections to it."""
        console = self.url.rpartition("/")[0] + "/pgbouncer"
        with psycopg.connect(console, autocommit=True, row_factory=dict_row) as connection:
            rows = psycopg.ClientCursor(connection).execute("SHOW CLIENTS")
            return {row["port"] for row in rows if row["application_name"] == application}

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


class Redis(_Server):
    def __init__(self, *options):
        program = require("redis-server")
        super().__init__("redis")
        self.command = [program, "--save", "", *options]
        self.command += ["--bind", "127.0.0.1", "--port", str(self.port)]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def call(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)

    def is_ready(self):
        with suppress(redis.ConnectionError):
            return self.call("PING")
