"""The one-process server, as installed from a wheel and run outside the checkout."""

import re
import signal
import subprocess
import sys

import httpx
import pytest

from games.engines.puzzles.base import Task
from games.engines.puzzles.judging import judge
from tests.support.games import BOARD, KOT, REKA
from tests.support.programs import eventually
from tests.support.site import ROOT, Site


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "lib", ROOT], check=True)
    command = [sys.executable, str(folder / "lib/bin/wordgames")]
    with Site(folder / "data", command, PYTHONPATH=str(folder / "lib")) as site:
        yield site


def test_it_prints_its_address_and_serves_pages_and_static_files(installed):
    assert installed.url in installed.log
    assert str(ROOT) not in installed.shell("import games; print(games.__file__)")
    with httpx.Client(base_url=installed.url, trust_env=False) as browser:
        home = browser.get("/").text
        assert "СловоБой" in home
        files = re.findall(r'"(/static/[^"]+)"', home)
        assert files
        assert all("immutable" in browser.get(path).headers["Cache-Control"] for path in files)
        assert "DEBUG" not in browser.get("/no-such-page").text
        assert browser.get("/", headers={"Host": "192.0.2.7:8000"}).status_code == 400


def test_the_wheel_has_every_file_of_the_packages(installed):
    """The build leaves out whatever .gitignore matches, without a word."""
    places = {name: name for name in ("wordgames", "accounts", "games")}
    places["templates"] = "wordgames/templates"
    missing = [
        path
        for source, place in places.items()
        for path in (ROOT / source).rglob("[!.]*")
        if path.is_file()
        and path.suffix != ".pyc"
        and not (installed.folder.parent / "lib" / place / path.relative_to(ROOT / source)).exists()
    ]
    assert missing == []


def test_puzzles_the_computer_and_reviews_work(installed, lists):
    player = installed.guest()
    for goal in ("deduce", "save", "win-in-two"):
        shown = player.get(f"/puzzles/next?goal={goal}")
        moves = judge(Task(goal, shown["seat"], shown["view"]), [], lists).solution
        assert player.post(f"/puzzles/{shown['id']}/tries", moves=moves)["player"]["change"] > 0

    game = player.post("/games", kind="slovoboy", level=1, seat=0, board=BOARD)
    path = f"/games/{player.move(game, KOT)['id']}"
    eventually(lambda: player.get(path)["ply"] == 2)
    player.post(f"{path}/resign")
    eventually(lambda: "moves" in player.get(f"{path}/review"))


def test_a_second_one_on_the_same_port_says_so(installed):
    command = [*installed.command, "serve", "--port", str(installed.port)]
    second = subprocess.run(command, env=installed.env, capture_output=True, text=True, timeout=120)
    assert second.returncode == 1
    assert "in use" in second.stderr


def test_a_second_one_on_the_same_data_folder_says_so(installed):
    command = [*installed.command, "serve", "--port", "0"]
    second = subprocess.run(command, env=installed.env, capture_output=True, text=True, timeout=120)
    assert second.returncode == 1
    assert f"is using {installed.folder}" in second.stderr


def test_a_command_on_an_empty_data_folder_says_what_to_run(installed, tmp_path):
    env = installed.env | {"WORDGAMES_DATA_DIR": str(tmp_path)}
    early = subprocess.run(
        [*installed.command, "token", "Вася"], env=env, capture_output=True, text=True
    )
    assert (early.returncode, early.stdout) == (1, "")
    assert early.stderr.endswith("has `wordgames prepare` run?\n")


def test_ctrl_c_stops_it_cleanly_and_games_go_on_after_a_restart(installed):
    first, second = installed.guest(), installed.guest()
    game = first.move(first.invite(second, kind="slovoboy", seat=0, board=BOARD), KOT)
    with second.watch(game) as socket:
        socket.next()
        assert installed.stop(signal.SIGINT) == 0
    assert installed.log.endswith("Stopped.\n")
    assert "Traceback" not in installed.log

    installed.start()
    assert [move["word"] for move in second.move(game, REKA)["view"]["moves"]] == ["кот", "река"]
