"""The Dockerfile's steps, run by buildah on a stand-in for its base that is made from Debian's
packages. It takes minutes and needs root, so only `make test-image` runs it."""

import json
import os
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.support.cluster import ROOT, Server, ask
from tests.support.games import BOARD, KOT
from tests.support.outsider import Outsider
from tests.support.programs import eventually, free_port, require

DEBIAN = ROOT / ".test-data/debian"
# A chroot needs neither a container runtime nor a network of its own.
ISOLATION = "--isolation=chroot"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    """The start of its command line, with a store of its own."""
    if os.geteuid() != 0:
        pytest.skip("needs root")
    store = tmp_path_factory.mktemp("store")
    yield [require("buildah"), "--storage-driver=vfs", f"--root={store}/a", f"--runroot={store}/b"]
    shutil.rmtree(store)


@pytest.fixture(scope="module")
def base(buildah):
    """Debian 12 has Python 3.11, as the real base does."""
    if not (DEBIAN / "usr/bin/python").is_symlink():
        shutil.rmtree(DEBIAN, ignore_errors=True)
        packages = "--include=python3-venv,python-is-python3"
        run(require("debootstrap", "/usr/sbin"), "--variant=minbase", packages, "bookworm", DEBIAN)
    container = run(*buildah, "from", "scratch")
    run(*buildah, "add", container, DEBIAN, "/")
    # Its pip trusts what this machine does.
    run(
        *buildah, "add", container, Path(ssl.get_default_verify_paths().cafile).resolve(), "/ca.pem"
    )
    env = ["--env=PIP_CERT=/ca.pem", "--env=PATH=/usr/sbin:/usr/bin"]
    run(*buildah, "config", *env, container)
    return run(*buildah, "commit", "--quiet", "--rm", container, "stand-in")


@pytest.fixture(scope="module")
def container(buildah, base, tmp_path_factory):
    """From a checkout made under umask 077, with an operator's secrets in it."""
    checkout = tmp_path_factory.mktemp("checkout")
    for name in run("git", "ls-files", cwd=ROOT).splitlines():
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, checkout / name)
    (checkout / ".env").write_text("SECRET_KEY=private")
    run("chmod", "-R", "go=", checkout)
    run(
        *buildah, "build", ISOLATION, "--pull-never", f"--build-arg=BASE={base}", "-t=app", checkout
    )
    return run(*buildah, "from", "--pull-never", "app")


def test_it_has_the_pinned_versions_and_no_secrets(buildah, container):
    inside = [*buildah, "run", ISOLATION, container, "--"]
    assert run(*inside, "id", "-u") == "10001"
    assert run(*inside, "sh", "-c", "find /opt /data -name .env -o ! -readable") == ""

    def spelled(pin):
        name, version = pin.split()[0].split("==")
        return name.lower().replace("_", "-").replace(".", "-"), version

    pins = (ROOT / "constraints.txt").read_text().splitlines()
    installed = run(*inside, "pip", "freeze", "--exclude", "wordgames").splitlines()
    assert set(map(spelled, installed)) < {spelled(pin) for pin in pins if "==" in pin}


def test_its_own_command_serves_a_game(buildah, container, tmp_path):
    described = json.loads(run(*buildah, "inspect", "--type=image", "app"))
    port = free_port()
    command = [part.replace("0.0.0.0", "127.0.0.1") for part in described["OCIv1"]["config"]["Cmd"]]
    command = [*buildah, "run", ISOLATION, container, "--", *command, "--port", port]
    with Server(command, tmp_path / "log", port) as site:
        assert "СловоБой" in ask(site.url).text
        player = Outsider.guest(site.url)
        game = player.post("/games", kind="slovoboy", level=1, seat=0, board=BOARD)
        player.move(game, KOT)
        eventually(lambda: player.get(f"/games/{game['id']}")["ply"] == 2)
        assert "Traceback" not in site.log
