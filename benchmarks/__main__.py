"""Runs the speed benchmarks, and prints the tables of docs/benchmarks.md: python -m benchmarks"""

import argparse
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Table(NamedTuple):
    columns: tuple[str, ...]
    row: str
    """A pattern for a line of the benchmark's output, with a group for each column."""


NUMBER = r" *(-?[\d.]+)"
PLAIN = Table(("What", "Measured"), r"(.+?): (.*)")
TWO_SITES = Table(
    ("What", "A tenth, ms", "Whole, ms", "Ratio", "Reads"), rf"(.{{36}}){NUMBER * 3} *(.*)"
)
TABLES = {
    "load": Table(
        ("What", "Site", "Baseline", "Ratio", "Note"),
        rf"(.{{46}}){NUMBER}(?: +(\w+ +[\d.]+) +ratio{NUMBER})?( .*)",
    ),
    "lobby": PLAIN,
    "arena": PLAIN,
    "bystander": Table(
        ("Under load", "Quiet, s", "Median, s", "Worst, s", "That is"),
        rf"(.+) quiet{NUMBER} s, median{NUMBER} s, worst{NUMBER} s: (.*)",
    ),
    "pages": TWO_SITES,
    "slow_games": TWO_SITES,
    "outage": PLAIN,
    "dictionary": PLAIN,
    "offline": PLAIN,
    "big_import": Table(
        ("Step", "Takes", "A move waits", "Peak memory"),
        r"(\w+) (.+); a move waits (.+); peak memory (.+)",
    ),
}


def options_at(scale: float) -> dict[str, str]:
    def times(size: int, step: int = 1) -> int:
        return step * max(round(size * scale / step), 1)

    return {
        "load": f"speed parts crowd pairing expiry --games {times(1000, 100)} --seconds 30"
        f" --rounds {times(3)}",
        "lobby": f"--players {times(400, 50)} --seconds {times(10)}",
        "arena": f"--players {times(400, 100)} --seconds {times(12, 6)}",
        "bystander": f"--rounds {times(2)}",
        "pages": f"--players {times(10_000, 2000)} --games {times(100_000, 20_000)}",
        "slow_games": f"--games {times(20_000, 1000)}",
        "outage": f"--games {times(20_000, 1000)}",
        "dictionary": f"--lines {times(10_000, 1000)}",
        "offline": f"--games {times(5)} --visits {times(15)}",
        "big_import": f"--words {times(50_000, 1000)}",
    }


def as_markdown(output: str, table: Table) -> str:
    """A line that is no row, such as a scenario's name, has a row to itself."""
    rows = [table.columns, ("---",) * len(table.columns)]
    for line in filter(str.strip, output.splitlines()):
        if found := re.fullmatch(table.row, line):
            rows.append(tuple(cell.strip() for cell in found.groups("")))
        elif not line.startswith("median, ms"):
            rows.append((f"*{line.strip()}*", *[""] * (len(table.columns) - 1)))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(TABLES), help=", ".join(TABLES))
    parser.add_argument("--scale", type=float, default=1, help="times the usual sizes")
    options = parser.parse_args()
    if unknown := set(options.names) - set(TABLES):
        parser.error(f"there is no benchmark {', '.join(unknown)}")

    processor = re.findall("model name.*: (.*)", Path("/proc/cpuinfo").read_text()) or ["a CPU"]
    print(f"From one run on {os.cpu_count()} cores of {processor[0]}, which also ran the clients.")
    failures = 0
    for name in options.names:
        command, began = (
            f"benchmarks.speed.{name} {options_at(options.scale)[name]}",
            time.monotonic(),
        )
        done = subprocess.run(
            [sys.executable, "-m", *command.split()], stdout=subprocess.PIPE, text=True
        )
        print(f"\n### {name}\n\n`python -m {command}`, {time.monotonic() - began:.0f} s\n")
        print(as_markdown(done.stdout, TABLES[name]), flush=True)
        if done.returncode:
            failures += 1
            print("\n**It missed a target, or failed.**")
    return failures


if __name__ == "__main__":
    sys.exit(main())
