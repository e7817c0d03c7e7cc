"""Today's tree beside a release's: python -m benchmarks.speed.release COMMIT [WHAT…]

arena        until the last of 1,000 players has a game
first_start  from a clone with nothing installed until the site answers, and the install's size

`load --release COMMIT` compares moves and restarts.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.cluster import ROOT, ask
from tests.support.programs import eventually, free_port
from tests.support.services import Process


def export(commit: str, folder: str) -> Path:
    tree = Path(folder, "tree")
    tree.mkdir()
    packed = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", tree], input=packed, check=True)
    return tree


def _figure(tree: Path, command: str, pattern: str) -> float:
    """From the tree's own benchmark, which a missed target doesn't stop."""
    package = "benchmarks.speed" if (tree / "benchmarks/speed").exists() else "benchmarks"
    run = [sys.executable, "-m", *f"{package}.{command}".split()]
    env = os.environ | {"PYTHONPATH": str(tree)}
    printed = subprocess.run(run, cwd=tree, env=env, stdout=subprocess.PIPE, text=True).stdout
    return float(re.findall(pattern, printed)[0])


def arena(tree: Path) -> dict[str, float]:
    return {"An arena is paired, s": _figure(tree, "arena --seconds 6", r"all paired ([\d.]+)")}


def first_start(tree: Path) -> dict[str, float]:
    """As the README has it, with no cache of packages."""
    port, folder = free_port(), tree.parent
    options = f"--host 127.0.0.1 --port {port}"
    command = ["python3", "run.py", *options.split()]
    if not (tree / "run.py").exists():
        command = ["make", "run", f"ARGS={options}"]
    caches = {"UV_CACHE_DIR": f"{folder}/uv", "PIP_CACHE_DIR": f"{folder}/pip"}
    env = os.environ | caches | {"WORDGAMES_DATA_DIR": f"{folder}/data", "BROWSER": "none"}
    began = time.perf_counter()
    with Process(command, folder / "log", cwd=tree, env=env):
        eventually(lambda: ask(f"http://127.0.0.1:{port}/") or time.sleep(0.2), 600)
        seconds = time.perf_counter() - began
    size = int(subprocess.check_output(["du", "-sm", tree / ".venv"]).split()[0])
    return {"The first start, s": seconds, "The install, MB": size}


def main() -> None:
    known = {each.__name__: each for each in (arena, first_start)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("commit")
    parser.add_argument("what", nargs="*", default=list(known))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        trees = export("HEAD", one), export(options.commit, other)
        # The first start is of a tree in which nothing has been run.
        for name in sorted(options.what, key=lambda each: each != "first_start"):
            ours, theirs = map(known[name], trees)
            for label, value in ours.items():
                ratio = value / theirs[label]
                print(
                    f"{label}: {value:.1f}, against {theirs[label]:.1f}; ratio {ratio:.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
