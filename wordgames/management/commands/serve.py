import errno
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from typing import Any

import segno
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from wordgames import environment
from wordgames.ops.network import own_addresses


class Command(BaseCommand):
    help = "Prepares, then runs the site, its workers and their schedule in one process."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")

    def handle(self, *args: Any, host: str, port: int, verbosity: int, **options: Any) -> None:
        # First, so that a busy port is reported at once.
        listener = _bind(host, port)
        address, port = listener.getsockname()[:2]
        if not environment.text("ALLOWED_HOSTS"):
            # We can't know by which name or address the network knows this machine.
            is_local = ipaddress.ip_address(address).is_loopback
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host] if is_local else ["*"]

        bound = ipaddress.ip_address(address)
        reachable = (
            own_addresses() if bound.is_unspecified else [] if bound.is_loopback else [address]
        )
        urls = [_url(each, port) for each in reachable]
        settings.NETWORK_URL = next(iter(urls), "")

        def ready() -> None:
            self.stdout.write(f"wordgames is at {_url(host, port)} (Ctrl+C stops it)")
            if urls:
                self._invite(*urls)
            elif bound.is_unspecified:
                self.stdout.write("This machine is on no network, so nobody else can reach it.")
            self.stdout.flush()

        with suppress(KeyboardInterrupt), _own_data_folder():
            call_command("prepare", verbosity=verbosity)
            # Importing Daphne installs its reactor, which no other command wants.
            from wordgames.ops import one_process

            one_process.run(listener, ready)
        self.stdout.write("Stopped.")

    def _invite(self, url: str, *others: str) -> None:
        self.stdout.write(f"On your network: {url}")
        segno.make(settings.SITE_URL or url, micro=False).terminal(
            drawing := StringIO(), border=2, compact=True
        )
        with suppress(UnicodeEncodeError):  # A console that can't show it.
            self.stdout.write(drawing.getvalue())
        if others:
            self.stdout.write(
                f"If phones can't open it, try {' or '.join(others)}, and set WORDGAMES_SITE_URL "
                "to the one that works."
            )


@contextmanager
def _own_data_folder() -> Iterator[None]:
    """Without Redis, two servers wouldn't hear each other. The lock ends with the process."""
    with (settings.DATA_DIR / "serve.lock").open("wb") as file:
        if not settings.REDIS_URL and not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise CommandError(
                f"Another `wordgames serve` is using {settings.DATA_DIR}. Stop it, or give this "
                "one a folder of its own in WORDGAMES_DATA_DIR."
            )
        yield


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        cause = "it is in use. Choose another with --port" if in_use else error
        raise CommandError(f"Can't listen on {host}, port {port}: {cause}.") from None
    return listener


def _url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
