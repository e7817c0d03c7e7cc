"""Outside programs that some tests need, and waiting for what they do."""

import os
import shutil
import socket
import time

import pytest


def require(name, *folders):
    """The program's path. Without it the test is skipped, except in CI, where it fails."""
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=60):
    """The first true value that `check` gives. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < give_up, f"{check} was still false after {seconds} s"
        time.sleep(0.05)
    return value
