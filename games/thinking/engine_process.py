"""A child process that calls engines' functions, and so leaves its parent's interpreter free.

It loads no Django, and ends as soon as its input closes, as that does however the parent ends.
"""

import faulthandler
import io
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from random import SystemRandom
from typing import IO, Any, cast

from games.engines import effort
from games.rules.words import WordLists

LONGEST_SECONDS = 60
NICENESS = 5

_thought_began = 0.0

# Ctrl+C is for the parent. Windows has no `nice`, so there the parent lowers the priority.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    _APART = {"process_group": 0}


class EngineProcessLost(Exception):
    """The process ended before it answered."""


class EngineProcess:
    """The parent's end. Calls take turns."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            **_APART,
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._answers = cast(IO[bytes], self.process.stdout)
        self._turn = threading.Lock()
        self.lists: WordLists | None = None

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def call(self, share: float, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        packer = _Packer(request := io.BytesIO())
        packer.dump((share, function, args, kwargs))
        with self._turn:
            # The lists are large, and engines keep tables for them, so they travel only when new.
            news = packer.lists if packer.lists is not self.lists else None
            self.lists = packer.lists or self.lists
            try:
                _send(self._requests, (news, request.getvalue()))
                answer, error = pickle.load(self._answers)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self.close()
                raise EngineProcessLost(f"It ended with code {self.process.returncode}") from None
        if error:
            raise error
        return answer

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._requests, self._answers):
            with suppress(OSError):
                pipe.close()


class _Packer(pickle.Pickler):
    lists: WordLists | None = None

    def persistent_id(self, value: object) -> str | None:
        if isinstance(value, WordLists):
            self.lists = value
            return "lists"
        return "rng" if isinstance(value, SystemRandom) else None


class _Unpacker(pickle.Unpickler):
    lists: WordLists | None = None

    def persistent_load(self, name: str) -> object:
        return self.lists if name == "lists" else SystemRandom()


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _listen(requests: SimpleQueue[Any]) -> None:
    """On a thread of its own, to notice the parent's end in the middle of a thought."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _watch() -> None:
    """Counts the processor's time, since on a busy machine this process mostly waits its turn."""
    while time.process_time() - _thought_began < LONGEST_SECONDS:
        time.sleep(1)
    faulthandler.dump_traceback()
    os._exit(1)


def _serve() -> None:
    global _thought_began
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    threading.Thread(target=_watch, daemon=True).start()
    lists = None
    answer: tuple[Any, Exception | None]
    while True:
        news, request = requests.get()
        unpacker = _Unpacker(io.BytesIO(request))
        unpacker.lists = lists = news or lists
        _thought_began = time.process_time()
        try:
            share, function, args, kwargs = unpacker.load()
            effort.share.set(share)
            answer = (function(*args, **kwargs), None)
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = (None, error)
        with suppress(BrokenPipeError):
            _send(answers, answer)


if __name__ == "__main__":
    _serve()
