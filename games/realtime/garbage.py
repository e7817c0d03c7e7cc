"""When Python looks for garbage in a web process.

A full collection stops everything while it walks every socket's objects. At the default settings
the queries over all sockets set one off every few seconds, and it finds next to nothing.
"""

import gc

FEWEST_CLOSED = 200

_closed = 0


def collect_rarely() -> None:
    """Call it once the code is loaded, all of which stays for good."""
    gc.freeze()
    gc.set_threshold(20_000)


def note_closed_socket() -> None:
    global _closed
    _closed += 1


def collect_if_worthwhile(open_sockets: int) -> None:
    """A closed socket leaves cycles, which only a full collection frees."""
    global _closed
    if _closed > max(FEWEST_CLOSED, open_sockets // 2):
        _closed = 0
        gc.collect()
