"""The heartbeat of the site's public address, so that clocks stop when the proxy or the network is
down.

The web side keeps asking for that address. Silence from players is never taken for an outage, or
one could gain time by disconnecting. But hearing from them disproves one: then it is the asking
that is broken, and clocks go without it until it works again.
"""

import logging
import ssl
import time
from http.client import HTTPException
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

from django.utils import timezone

from games.play import clock
from games.play.models import Heartbeat

logger = logging.getLogger(__name__)

PATH = "/reachable"
EVERY_SECONDS = 1.0
FORGET_EVERY_SECONDS = 5
PATIENCE_SECONDS, WARN_AFTER_SECONDS = 2, 5
# A proxy that is stopping may keep its sockets for some seconds.
BROKEN_AFTER_SECONDS = 15

_visited_at = 0.0


def note_visitor() -> None:
    global _visited_at
    _visited_at = time.monotonic()


class Probe:
    def __init__(self, address: str) -> None:
        self.address = address
        self.tls = ssl.create_default_context()
        self.has_opened = self.is_given_up = False
        self.failing_since: float | None = None
        self.tried_at = time.monotonic()

    def check(self) -> None:
        beat = Heartbeat.objects.filter(part=clock.PROBE)
        began, before = time.monotonic(), self.tried_at
        self.tried_at = began
        if (problem := self._ask()) is None:
            self.has_opened, self.is_given_up, self.failing_since = True, False, None
            clock.beat(clock.PROBE)
            beat.exclude(address=self.address).update(address=self.address)
            return
        self.failing_since = self.failing_since or began
        # Not at the first failure, which may be from before Daphne listens.
        if before <= self.failing_since + WARN_AFTER_SECONDS < began:
            logger.warning("Can't reach %s: %s", self.address, problem)
        if _visited_at > before and beat.exists():
            clock.beat(clock.PROBE)
            if _visited_at > self.failing_since + BROKEN_AFTER_SECONDS and not self.is_given_up:
                self.is_given_up = True
                beat.delete()
                logger.warning("Players do reach it, so clocks won't stop for that")

    def _ask(self) -> str | None:
        """What went wrong, if anything."""
        opener = build_opener(ProxyHandler({}), HTTPSHandler(context=self.tls))
        try:
            with opener.open(self.address + PATH, timeout=PATIENCE_SECONDS) as answer:
                return None if answer.status == 204 else f"it answers {answer.status}"
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            if isinstance(cause, ssl.SSLCertVerificationError) and not self.has_opened:
                # A private authority's, and nothing secret is sent. One that was good and has
                # since expired does keep players out.
                self.tls.check_hostname, self.tls.verify_mode = False, ssl.CERT_NONE
            return str(cause)


def forget_other_than(address: str) -> None:
    """The site has been given another address, or none."""
    stopped = Heartbeat.objects.filter(part=clock.PROBE, at__lt=timezone.now() - clock.LONGEST_GAP)
    if (other := stopped.exclude(address=address)).exists():
        other.delete()
