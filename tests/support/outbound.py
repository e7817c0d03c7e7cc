"""A push service and a mail server of our own, on loopback, with certificates."""

import asyncio
import base64
import email
import email.policy
import gc
import json
import os
import re
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.programs import free_port

HANG = "hang"


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


class Authority:
    def __init__(self, folder):
        made, self.path = trustme.CA(), str(folder / "authority.pem")
        made.cert_pem.write_to_path(self.path)
        self.env = {"SSL_CERT_FILE": self.path, "REQUESTS_CA_BUNDLE": self.path}
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        made.issue_cert("127.0.0.1").configure_cert(self.context)


class Browser:
    """One subscription, with the keys that only a browser would hold."""

    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encode(point), "auth": encode(self.secret)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.answer, self.reason, self.headers = 201, "", {}
        self.calls = 0
        self.pushes = []
        self.signed_by = None

    def take(self, body, authorization, audience):
        """Raises unless the message is signed as RFC 8292 says, and encrypted for this browser."""
        scheme, _, rest = authorization.partition(" ")
        parts = dict(part.strip().split("=", 1) for part in rest.split(","))
        signed, _, signature = parts["t"].rpartition(".")
        r, s = (int.from_bytes(decode(signature)[at : at + 32]) for at in (0, 32))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(parts["k"]))
        signer.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(decode(signed.split(".")[1]))
        assert (scheme, claims["aud"]) == ("vapid", audience)
        assert len(body) < 3000
        self.signed_by = parts["k"]
        clear = http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)
        self.pushes.append(json.loads(clear))


class PushService:
    """It has the rules of the strictest, Apple's, and gives that one's reasons."""

    def __init__(self, authority):
        self.browsers, self.released, self.tokens = {}, threading.Event(), {}
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                browser = service.browsers[self.path]
                body, answer = self.rfile.read(int(self.headers["Content-Length"])), browser.answer
                browser.calls += 1
                if answer == HANG:
                    service.released.wait(60)
                    return
                answer, reason = service.objection(self.headers) or (answer, browser.reason)
                if answer == 201:
                    browser.take(body, self.headers["Authorization"], service.url)
                self.send_response(answer)
                for header in {"Location": service.url + self.path, **browser.headers}.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(json.dumps({"reason": reason}).encode() if reason else b"")

            def log_message(self, *line):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.socket = authority.context.wrap_socket(self.server.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.url = f"https://{self.host}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.server.shutdown()
        self.server.server_close()

    def objection(self, headers):
        token, topic = re.search(r"t=([^,]+)", headers["Authorization"])[1], headers["Topic"]
        claims = json.loads(decode(token.split(".")[1]))
        contact = re.fullmatch(r"(?:mailto:\S+@|https://)(?:[\w-]+\.)+([a-z][\w-]+)", claims["sub"])
        if not contact or contact[1] in ("localhost", "local", "invalid"):
            return 403, "BadJwtToken"
        if not 0 < claims["exp"] - time.time() <= 24 * 3600:
            return 403, "BadJwtToken"
        last, since = self.tokens.get(claims["sub"], (None, 0))
        if token != last:
            if time.time() - since < 3600:
                return 429, "TooManyProviderTokenUpdates"
            self.tokens[claims["sub"]] = token, time.time()
        if topic and (not re.fullmatch(r"[\w-]{1,32}", topic, re.ASCII) or len(topic) % 4 == 1):
            return 400, "BadWebPushTopic"
        if not re.fullmatch(r"[1-9]\d*", headers.get("TTL", "")):
            return 400, "BadTtl"
        return None

    def browser(self):
        path = f"/send/{encode(os.urandom(30))}"
        self.browsers[path] = Browser(self.url + path)
        return self.browsers[path]


class MailServer:
    """It takes mail only over TLS, and from whoever has signed in."""

    USER, PASSWORD = "site", "mail-password"

    def __init__(self, authority):
        self.port, self.messages, self.answer, self.calls = free_port(), [], "250 OK", 0
        self.url = f"smtp+tls://{self.USER}:{self.PASSWORD}@127.0.0.1:{self.port}"
        self.controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            ready_timeout=60,
            tls_context=authority.context,
            require_starttls=True,
            auth_required=True,
            authenticator=self._check,
        )

    def __enter__(self):
        self.controller.start()
        return self

    def __exit__(self, *error):
        # Django leaves a connection open when signing in fails, and TLS would wait 30 s for it.
        gc.collect()
        self.controller.stop()

    def _check(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (self.USER.encode(), self.PASSWORD.encode()))

    async def handle_DATA(self, server, session, envelope):
        answer = self.answer
        self.calls += 1
        if answer == HANG:
            await asyncio.sleep(60)
        if answer.startswith("250"):
            parsed = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.messages.append(parsed)
        return answer


def zone_at_noon():
    """A time zone that is far from its quiet hours just now."""
    return f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"
