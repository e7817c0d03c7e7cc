"""Whose job is next. It knows nothing of threads, and its caller holds a lock."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import count

HEAD_START = 100
"""A quick job passes at most this many arrivals, so that a stream of them starves nobody."""
LEAST_EFFORT = 1 / 6
"""With less, a class would get its answers faster than the web side could pass them on."""


@dataclass(frozen=True)
class Job:
    key: Hashable
    """What the job is for. A twin of one that waits or runs is dropped."""
    owner: Hashable
    """Who wants it: a player or an address."""
    work: Callable[[], object]
    quick: bool = False


@dataclass
class _Owner:
    ticket: int
    quick: deque[Job] = field(default_factory=deque)
    slow: deque[Job] = field(default_factory=deque)
    is_served: bool = False

    @property
    def place(self) -> int:
        return self.ticket - HEAD_START * bool(self.quick)


class FairQueue:
    """Owners are served in turn, one job each at a time, however many they have brought.

    `width` jobs run at once, and one more if it is quick.
    """

    def __init__(self, width: int) -> None:
        self.width = width
        self._owners: dict[Hashable, _Owner] = {}
        self._keys: set[Hashable] = set()
        self._running: list[Job] = []
        self._tickets = count()

    def __len__(self) -> int:
        """The jobs that wait."""
        return len(self._keys) - len(self._running)

    def add(self, job: Job) -> None:
        if job.key in self._keys:
            return
        self._keys.add(job.key)
        owner = self._owners.setdefault(job.owner, _Owner(next(self._tickets)))
        (owner.quick if job.quick else owner.slow).append(job)

    def take(self) -> Job | None:
        """The job to start now, if there is one and room for it."""
        if len(self._running) > self.width:
            return None
        is_full = sum(not job.quick for job in self._running) >= self.width
        ready = (owner for owner in self._waiting() if owner.quick or not is_full)
        owner = min(ready, key=lambda owner: owner.place, default=None)
        if owner is None:
            return None
        owner.is_served = True
        self._running.append((owner.quick or owner.slow).popleft())
        return self._running[-1]

    def finish(self, job: Job) -> None:
        self._running.remove(job)
        self._keys.remove(job.key)
        owner = self._owners[job.owner]
        owner.is_served, owner.ticket = False, next(self._tickets)
        if not owner.quick and not owner.slow:
            del self._owners[job.owner]

    def effort(self) -> float:
        """The share of its usual time for a job that starts now.

        Only other people count, or a player could weaken the computer by starting more games.
        """
        others = sum(bool(owner.slow) for owner in self._waiting())
        return max(LEAST_EFFORT, 1 / (1 + others))

    def _waiting(self) -> list[_Owner]:
        return [owner for owner in self._owners.values() if not owner.is_served]
