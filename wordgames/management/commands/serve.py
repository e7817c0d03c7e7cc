import errno
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from wordgames import environment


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

        def ready() -> None:
            self.stdout.write(f"wordgames is at {_url(host, port)} (Ctrl+C stops it)")
            if ipaddress.ip_address(address).is_unspecified:
                self.stdout.write(f"On your network: {_url(_own_address(), port)}")
            self.stdout.flush()

        with suppress(KeyboardInterrupt), _own_data_folder():
            call_command("prepare", verbosity=verbosity)
            # Importing Daphne installs its reactor, which no other command wants.
            from wordgames.ops import one_process

            one_process.run(listener, ready)
        self.stdout.write("Stopped.")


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


def _own_address() -> str:
    name = socket.gethostname()
    try:
        address = socket.gethostbyname(name)
    except OSError:
        return name
    return name if ipaddress.ip_address(address).is_loopback else address
