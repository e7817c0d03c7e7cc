"""What happens to a player, told to every app that keeps something of theirs.

Each signal is sent inside the transaction that makes the change. An app answers for its own tables
in its `receivers.py`, and a test fails for any key to a player that has no answer.
Receivers run in the order of INSTALLED_APPS.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from django.dispatch import Signal

Receiver = TypeVar("Receiver", bound=Callable[..., Any])

withdrawing = Signal()
"""`user`, `heir`: sent first, before any game is locked, to stop whatever could start one. The heir
is the account that a guest is joining, and otherwise None. An answer to this one stands for all
three that may follow."""

merged = Signal()
"""`guest`, `user`: the account takes over all that the guest had."""

banned = Signal()
"""`user`: they can no longer sign in. Their data stays, since a ban may be lifted."""

erased = Signal()
"""`user`: they have deleted their account, and have been banned too."""

marked = Signal()
"""`user`: they have been banned or let back, or marked as a bot or not."""

ANSWERED: dict[Signal, set[str]] = defaultdict(set)
EXPORTS: list[Callable[..., dict[str, Any]]] = []


def answers(signal: Signal, *keys: str) -> Callable[[Receiver], Receiver]:
    """Connects a receiver that sees to these keys, each written as `app.Model.field`."""

    def connect(receiver: Receiver) -> Receiver:
        ANSWERED[signal].update(keys)
        signal.connect(receiver)
        return receiver

    return connect


def leaves(signal: Signal, *keys: str) -> None:
    """Says that rows under these keys rightly stay as they are."""
    ANSWERED[signal].update(keys)


def exports(export: Receiver) -> Receiver:
    """Registers a function from a player to what its app keeps about them."""
    EXPORTS.append(export)
    return export
