# /// script
# requires-python = ">=3.11,<3.15"
# ///
"""Runs wordgames from a checkout, on Windows, a Mac or Linux. The tested versions of all that it
needs are first installed into .venv.

    python run.py [OPTION…]       the site, open to your network; takes the options of `serve`
    python run.py test [ARG…]     all the tests; takes pytest's arguments
    python run.py quick [ARG…]    those that start no server
    python run.py install [dev]   only installs
    python run.py COMMAND [ARG…]  any other command of `wordgames`, such as `restore`
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PINS = ("--constraint", "constraints.txt")
# Two fifths of what is installed: other languages' words and messages, and libraries' own tests
# and compilers.
UNUSED = (
    "wordfreq/data/*",
    "simplemma/**/*.plzma",
    "django/contrib/*/locale/*",
    "django/conf/locale/[a-z]*",
    "allauth/locale/*",
    "django/contrib/gis",
    "ninja/static",
    "autobahn/_flatc",
    "icalendar/tests",
    "numpy/**/tests",
    "numpy/_core/_simd.*",
    "numpy/_core/include",
    "numpy/distutils",
    "numpy/f2py",
    "twisted/**/test",
)
OUR_LANGUAGES = re.compile(r"(^|_)ru($|\.)|^en$")


def main(command: str = "--host=0.0.0.0", *args: str) -> int:
    if command == "install":
        install(is_for_tests="dev" in args)
        return 0
    if command in ("test", "quick"):
        install(is_for_tests=True)
        os.chdir(ROOT)
        run("deno", "test", "--quiet", "--allow-read", "tests/js")
        which = ("-n3",) if command == "test" else ("-n2", "-m", "not slow")
        return hand_over("pytest", "--dist", "loadgroup", *which, *args)
    install(is_for_tests=False)
    serve = ("serve", "--host=0.0.0.0") if command.startswith("-") else ()
    return hand_over("wordgames", *serve, command, *args)


def install(*, is_for_tests: bool) -> None:
    """Does nothing, and so needs no network, unless the versions have changed."""
    named = (ROOT / name for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(b"".join(each.read_bytes() for each in named)).hexdigest()
    stamps = [VENV / "installed", *[VENV / "installed-dev"] * is_for_tests]
    if all(each.exists() and each.read_text() == wanted for each in stamps):
        return
    print(f"Installing into {VENV}...", flush=True)
    if not any(BIN.glob("python*")):
        venv.create(VENV, symlinks=os.name != "nt")
    project = ("--editable", ".[dev]" if is_for_tests else ".")
    with tempfile.TemporaryDirectory() as folder:
        run(
            installer(Path(folder)),
            "pip",
            "install",
            "--quiet",
            "--python",
            str(VENV),
            *PINS,
            *project,
        )
    trim()
    for each in stamps:
        each.write_text(wanted)


def installer(folder: Path) -> Path:
    """uv, which is far quicker than pip. If the machine has none, it is fetched for this once."""
    if found := shutil.which("uv", path=os.pathsep.join([str(BIN), *os.get_exec_path()])):
        return Path(found)
    python = Path(sys.executable)
    if not find_spec("pip"):
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        python = folder / BIN.name / "python"
    os.environ.update(PIP_REQUIRE_VIRTUALENV="no", PIP_ROOT_USER_ACTION="ignore")
    quiet = ("--quiet", "--disable-pip-version-check")
    run(python, "-m", "pip", "install", *quiet, "--target", str(folder / "uv"), *PINS, "uv")
    return next(folder.glob("uv/*/uv.exe" if os.name == "nt" else "uv/bin/uv"))


def trim() -> None:
    [packages] = VENV.glob("[Ll]ib/site-packages" if os.name == "nt" else "lib/*/site-packages")
    for path in [found for pattern in UNUSED for found in packages.glob(pattern)]:
        if not OUR_LANGUAGES.search(path.name):
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()


def run(program: str | Path, *args: str) -> None:
    if code := subprocess.call([BIN / program, *args], cwd=ROOT):
        sys.exit(code)


def hand_over(program: str, *args: str) -> int:
    """Ctrl+C is then the program's alone to answer."""
    if os.name != "nt":
        os.execv(BIN / program, [str(BIN / program), *args])
    child = subprocess.Popen([BIN / program, *args])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()


if __name__ == "__main__":
    if not (3, 11) <= sys.version_info < (3, 15):
        sys.exit("wordgames needs Python 3.11 to 3.14. `uv run run.py` fetches one by itself.")
    sys.exit(main(*sys.argv[1:]))
