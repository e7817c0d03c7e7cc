"""A program that knows the site only by its API and its sockets."""

import json
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

PATIENCE = 60


class Outsider:
    def __init__(self, url, token=None):
        self.url = url
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(
            base_url=f"{url}/api/v1",
            headers=self.headers,
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # Plain HTTP; this spares loading the certificates.
        )

    @classmethod
    def guest(cls, url):
        return cls(url, cls(url).post("/guests")["token"])

    def get(self, path):
        return _accepted(self.http.get(path))

    def post(self, path, **body):
        return _accepted(self.http.post(path, json=body))

    def move(self, game, move):
        return self.post(f"/games/{game['id']}/moves", ply=game["ply"], move=move)

    def invite(self, other, **terms):
        """Starts a game with another outsider, and returns this one's snapshot."""
        challenge = self.post("/challenges", **terms)
        game = other.post(f"/challenges/{challenge['id']}/accept")
        return self.get(f"/games/{game['id']}")

    @contextmanager
    def socket(self, path, **options):
        options.setdefault("additional_headers", self.headers)
        address = self.url.replace("http", "ws", 1) + path
        with connect(address, proxy=None, open_timeout=PATIENCE, max_queue=None, **options) as raw:
            yield Socket(raw)

    def watch(self, game):
        return self.socket(f"/ws/games/{game['id']}")


class Socket:
    def __init__(self, raw):
        self.raw = raw
        self.heard = []

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def next(self):
        self.heard.append(json.loads(self.raw.recv(PATIENCE)))
        return self.heard[-1]

    def until(self, wanted=lambda message: True, *, type="game"):
        """The next message of this type that is wanted."""
        while not ((message := self.next())["type"] == type and wanted(message)):
            pass
        return message


def _accepted(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json() if response.content else None
