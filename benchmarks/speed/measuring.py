"""What the speed benchmarks share."""

import os
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path

import django

from games.dictionary.building.builder import ensure_built
from tests.support.cluster import DICTIONARY

SECRET = "кучер"
MISSES = ["столы", "руках", "белый", "читал", "пишет", "бежит", "видел", "новый"]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes(pid: int | str) -> int:
    """The most that a process has held, as Linux reports it."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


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
