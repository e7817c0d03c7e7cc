"""What the speed benchmarks share."""

import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import django

from games.dictionary.building.builder import ensure_built
from tests.support.cluster import DICTIONARY, Cluster

SECRET = "кучер"
MISSES = ["столы", "руках", "белый", "читал", "пишет", "бежит", "видел", "новый"]
_ENROL = """
import json
from accounts import tokens
users = User.objects.bulk_create(User(username=f"Игрок-{n}-") for n in range(%d))
print(json.dumps({user.pk: tokens.issue(user) for user in users}))
"""


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes(pid: int | str) -> int:
    """The most that a process has held, as Linux reports it."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def cpu_seconds(pids: Iterable[int]) -> float:
    stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in pids)
    return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def enrol(cluster: Cluster, players: int) -> dict[str, str]:
    """New players' tokens, by their ids."""
    return json.loads(cluster.run("wordgames", "shell", "-v0", "-c", _ENROL % players))


def become_site(folder: str, database_url: str = "", *, is_built: bool = True) -> None:
    """Sets Django up in this process, for a site that shares nothing with any other."""
    if is_built:
        shutil.copytree(ensure_built(DICTIONARY).parent, f"{folder}/dictionary", dirs_exist_ok=True)
    os.environ.pop("REDIS_URL", None)
    os.environ.update(
        DATABASE_URL=database_url,
        WORDGAMES_DATA_DIR=folder,
        DJANGO_SETTINGS_MODULE="wordgames.settings",
    )
    django.setup()
