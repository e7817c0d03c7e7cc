"""The network between a browser and a site, on loopback, which a test can spoil."""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HOTEL = b"<!doctype html><h1>Hotel Wi-Fi</h1>"
_OF_ONE_HOP = ("connection", "content-length", "transfer-encoding")


class Gateway(ThreadingHTTPServer):
    """`rule(path)` names the method of `_Request` that deals with each request."""

    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Request)
        self.site = site
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.asked = []
        self.sizes = {}
        self.changed = threading.Event()
        self.set("carry")

    def set(self, how, only=""):
        """For the paths that contain `only`; the rest are carried."""
        self.rule = lambda path: how if only in path else "carry"
        before, self.changed = self.changed, threading.Event()
        before.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.set("drop")
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.changed, how = self.server.changed, self.server.rule(self.path)
        self.server.asked.append(self.path)
        with suppress(OSError):
            getattr(self, "drop" if "Upgrade" in self.headers else how)()

    do_POST = do_PUT = do_GET

    def carry(self):
        status, headers, body = self._ask_site()
        self.server.sizes[self.path] = len(body)
        self._answer(status, headers, body)

    def drop(self):
        """The connection ends at once."""

    def keep_silent(self):
        self.changed.wait(120)

    def hold(self):
        """Carries it once the network has changed."""
        self.keep_silent()
        self.carry()

    def lose_answer(self):
        self._ask_site()

    def cut_short(self):
        """With a length to match, so that only the content shows it."""
        status, headers, body = self._ask_site()
        self._answer(status, headers, body[: len(body) // 2])

    def show_hotel(self):
        self._answer(200, [("Content-Type", "text/html"), ("Cache-Control", "max-age=3600")], HOTEL)

    def send_to_hotel(self):
        if self.path == "/hotel":
            self.show_hotel()
        else:
            self._answer(302, [("Location", "/hotel")], b"")

    def _ask_site(self):
        with closing(HTTPConnection("127.0.0.1", self.server.site.port, timeout=60)) as site:
            site.request(self.command, self.path, self.body or None, dict(self.headers))
            answer = site.getresponse()
            return answer.status, answer.getheaders(), answer.read()

    def _answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in _OF_ONE_HOP:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
