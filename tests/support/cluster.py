"""docker-compose.yml's services as plain processes, with that file's commands and environment."""

import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import yaml

from games.dictionary.building.builder import ensure_built
from tests.support.outsider import Outsider
from tests.support.programs import eventually, free_port, require
from tests.support.services import Postgres, Process, Redis

ROOT = Path(__file__).parents[2]
DICTIONARY = ROOT / ".test-data" / "dictionary"
WORKERS = ("clock", "computer", "slow", "beat")
_VARIABLE = re.compile(r"\$\{(\w+):([-?])([^${}]*)\}")


def compose_services(variables, root=ROOT):
    def fill(found):
        name, sign, default = found.groups()
        return variables[name] if sign == "?" else variables.get(name, default)

    text = (root / "docker-compose.yml").read_text()
    while _VARIABLE.search(text):
        text = _VARIABLE.sub(fill, text)
    return yaml.load(text, yaml.SafeLoader)["services"]


def ask(url, **options):
    """The answer, or None if there is none."""
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False, verify=False, timeout=30, **options)


class Server(Process):
    def __init__(self, command, log_path, port, **options):
        super().__init__(command, log_path, **options)
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def is_ready(self):
        return ask(f"{self.url}/healthz") is not None


class Cluster(ExitStack):
    """`variables` are those of an operator's .env file. `root` may be another release's tree."""

    def __init__(self, folder, *, fsync=False, env=None, root=ROOT, **variables):
        super().__init__()
        self.root = root
        self.folder = Path(folder)
        self.fsync = fsync
        self.more_env = env or {}
        self.metrics_token = secrets.token_hex()
        self.public_port = free_port()
        self.public_url = f"http://127.0.0.1:{self.public_port}"
        self.services = compose_services(
            {
                "SECRET_KEY": secrets.token_hex(32),
                "POSTGRES_PASSWORD": "unused",
                "WORDGAMES_HTTPS": "off",
                "WORDGAMES_RATE_LIMITS": "off",
                "WORDGAMES_METRICS_TOKEN": self.metrics_token,
                "WORDGAMES_SITE_URL": self.public_url,
                **variables,
            },
            root,
        )

    def __enter__(self):
        try:
            self._prepare()
            replicas = self.services["web"]["deploy"]["replicas"]
            self.webs = [self.daphne(f"web-{number}") for number in range(replicas)]
            self.workers = {name: self.process(name, self.command(name)) for name in WORKERS}
            self.proxy = self._proxy()
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def _prepare(self):
        postgres = Postgres(*self.command("postgres")[1:], fsync=self.fsync)
        self.postgres = self.enter_context(postgres)
        self.redis = self.enter_context(Redis(*self.command("redis")[1:]))
        given = self.services["web"]["environment"]
        self.env = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "PYTHONPATH": str(self.root),
            "PYTHONUNBUFFERED": "1",
            **{name: _as_text(value) for name, value in given.items()},
            "WORDGAMES_DATA_DIR": str(self.folder),
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "ALLOWED_HOSTS": "localhost,127.0.0.1",
            "WORDGAMES_TRUSTED_PROXIES": "127.0.0.1",
            **self.more_env,
        }
        ensure_built(DICTIONARY)
        shutil.copytree(DICTIONARY, self.folder / "dictionary", dirs_exist_ok=True)
        self.run(*self.command("prepare"))

    def _proxy(self):
        """Before the last Daphne only: on loopback no name lists several ports."""
        return self.process(
            "public",
            [require("caddy"), "run", "--config", ROOT / "deploy/Caddyfile"],
            Server,
            self.public_port,
            SITE_ADDRESS=self.public_url,
            CADDY_OPTIONS="default_bind 127.0.0.1",
            DEPLOY_FOLDER=str(ROOT / "deploy"),
            WEB_HOST="127.0.0.1",
            WEB_PORT=str(self.webs[-1].port),
            HOME=str(self.folder / "public"),
        )

    def command(self, service):
        return shlex.split(self.services[service]["command"])

    def process(self, name, command, kind=Process, *args, **env):
        """A process that isn't started yet, and will be stopped with the cluster."""
        log_path = self.folder / f"{name}.log"
        made = kind(command, log_path, *args, env=self.env | env, cwd=self.folder)
        self.callback(made.close)
        return made

    def daphne(self, name, application="wordgames.asgi:application", **env):
        port = free_port()
        command = [
            part.replace("8000:interface=0.0.0.0", f"{port}:interface=127.0.0.1")
            for part in self.command("web")[:-1]
        ]
        assert "0.0.0.0" not in str(command)
        return self.process(name, [*command, application], Server, port, **env)

    @property
    def parts(self):
        return [*self.webs, *self.workers.values(), self.proxy]

    @property
    def urls(self):
        return [web.url for web in self.webs]

    def start(self):
        """Starts whatever isn't running, and waits until games can be played."""
        self.postgres.start()
        self.redis.start()
        for part in self.parts:
            part.launch()
        for part in self.parts:
            part.start()
        eventually(self.is_healthy, 120)

    def is_healthy(self):
        answers = [ask(f"{url}/healthz") for url in self.urls]
        return all(answer and answer.status_code == 200 for answer in answers)

    def run(self, *command, **env):
        """Runs a command beside the cluster, and returns what it printed."""
        if command[0] == "wordgames":  # A checkout need not be installed.
            command = (sys.executable, self.root / "manage.py", *command[1:])
        options = {"env": self.env | env, "cwd": self.folder, "capture_output": True, "text": True}
        done = subprocess.run(command, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def sql(self, query, *values):
        return self.postgres.sql(query, *values)

    def member(self, web=0):
        """A new registered player, at one of the Daphnes."""
        guest = Outsider.guest(self.urls[web])
        name = guest.get("/me")["name"]
        self.sql("UPDATE accounts_user SET is_guest = false WHERE username = %s", name)
        return guest

    def metrics(self, web=0):
        headers = {"Authorization": f"Bearer {self.metrics_token}"}
        lines = ask(f"{self.urls[web]}/metrics", headers=headers).text.splitlines()
        pairs = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in pairs}


def _as_text(value):
    # YAML reads a filled-in `off` as false, and nothing as null.
    return "" if value is None else str(value)
