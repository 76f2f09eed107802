"""What every worker process needs: to ignore Ctrl-C, and to end with its parent."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

MOST_WORKERS = 32


@contextmanager
def deaf_to_interrupts() -> Iterator[None]:
    """Workers that are started meanwhile inherit this, so that Ctrl-C cannot break them while they load."""
    before = signal.getsignal(signal.SIGINT) if threading.current_thread() is threading.main_thread() else None
    if before:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        if before:
            signal.signal(signal.SIGINT, before)


def _end_with(parent: int) -> None:
    """A worker whose run was killed would wait for ever to hand over its pages."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def serve_parent(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # Elsewhere a launcher may stand between the two, and idle workers leave by themselves.
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
