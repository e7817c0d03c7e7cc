"""Builds the word lists into a folder, once for each version of their sources.

Nothing here needs Django's settings or a database.
"""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from django.core.files import locks

from games.dictionary.building.output import Built, read_built, word_lists
from games.rules.words import WordLists

_HERE = Path(__file__).parent
CORRECTIONS = _HERE.parent / "corrections"
_PACKAGES = ("pymorphy3", "pymorphy3-dicts-ru", "simplemma", "wordfreq")
_SURVEY_CODE = (
    _HERE.parent / "morphology.py",
    _HERE.parent / "shapes.py",
    _HERE / "deriving.py",
    _HERE / "from_tags.py",
    _HERE / "wiktionary.py",
)
_LISTS_CODE = (
    *_SURVEY_CODE,
    _HERE / "correcting.py",
    _HERE / "admitting.py",
    _HERE / "output.py",
)
# During an upgrade, processes of the older version may still want their files.
_KEEP_SECONDS = 24 * 3600


def ensure_built(folder: Path, progress: bool = False) -> Path:
    """The file of the built lists, which is made first if it is damaged or out of date."""
    path = _path_in(folder)
    if _is_whole(path):
        return path
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "build.lock").open("wb") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not _is_whole(path):
            # A process of its own, because a build takes memory that Python would never give back.
            command = [sys.executable, "-m", __name__, str(path), str(CORRECTIONS)]
            subprocess.run(
                [*command, "--progress"] if progress else command, cwd=_HERE.parents[2], check=True
            )
    return path


def load_built(folder: Path) -> Built:
    try:
        return read_built(_path_in(folder))
    except (FileNotFoundError, ValueError):
        return read_built(ensure_built(folder))


def load_lists(folder: Path) -> WordLists:
    """The lists as built, without the admins' decisions."""
    return word_lists(load_built(folder))


def _path_in(folder: Path) -> Path:
    sources = [*_LISTS_CODE, *sorted(CORRECTIONS.glob("*.txt"))]
    return folder.absolute() / f"lists-{_fingerprint(sources)}.json"


def _is_whole(path: Path) -> bool:
    """A full disk or a broken copy may have cut it short."""
    try:
        json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return False
    return True


def _fingerprint(sources: Iterable[Path]) -> str:
    digest = hashlib.sha256(" ".join(map(version, _PACKAGES)).encode())
    for source in sources:
        digest.update(source.name.encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def _build(path: Path, corrections: Path, progress: bool) -> None:
    # Imported here so that only the building process loads wordfreq.
    from games.dictionary.building.correcting import Corrections, compose
    from games.dictionary.building.from_tags import Frequencies, survey

    frequencies = Frequencies()
    surveyed = path.with_name(f"survey-{_fingerprint(_SURVEY_CODE)}.json")
    if not _is_whole(surveyed):
        _write(surveyed, survey(frequencies, progress))
    _write(path, compose(json.loads(surveyed.read_bytes()), Corrections(corrections), frequencies))
    for old in [*path.parent.glob("lists-*.json"), *path.parent.glob("survey-*.json")]:
        if old != surveyed and time.time() - old.stat().st_mtime > _KEEP_SECONDS:
            old.unlink()


def _write(path: Path, content: object) -> None:
    """A reader sees the whole file or none, even after a power cut."""
    draft = path.with_suffix(".draft")
    with draft.open("w", encoding="utf-8") as file:
        json.dump(content, file, ensure_ascii=False, separators=(",", ":"))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


if __name__ == "__main__":
    try:
        _build(Path(sys.argv[1]), Path(sys.argv[2]), progress="--progress" in sys.argv)
    except KeyboardInterrupt:
        sys.exit(130)
